"""The evaluation protocols, on arrays and tables."""
