"""An invented example in the real file formats, with a planted signal that every method can recover."""

from lncgraph.demo.example import Example, generate

__all__ = ["Example", "generate"]
