"""An ontology's terms and their ancestors."""

from collections.abc import Container, Iterable, Mapping, Sequence

import pandas as pd


class Hierarchy:
    def __init__(self, parents: Mapping[str, Sequence[str]]) -> None:
        self.parents = parents
        self._ancestors: dict[str, dict[str, int]] = {}

    @classmethod
    def from_edges(cls, children: Iterable[str], parents: Iterable[str]) -> "Hierarchy":
        parents_of: dict[str, list[str]] = {}
        for child, parent in zip(children, parents, strict=True):
            parents_of.setdefault(child, []).append(parent)
        return cls(parents_of)

    def ancestors(self, term: str) -> dict[str, int]:
        """Return the steps up to each ancestor, nearest first. A term is its own ancestor, at 0 steps."""
        if term not in self._ancestors:
            steps, queue = {term: 0}, [term]
            for current in queue:
                for parent in self.parents.get(current, ()):
                    if parent not in steps:
                        steps[parent] = steps[current] + 1
                        queue.append(parent)
            self._ancestors[term] = steps
        return self._ancestors[term]

    def nearest(self, term: str, among: Container[str]) -> list[str]:
        """Return the ancestors in `among` that are the fewest steps away."""
        steps = {ancestor: step for ancestor, step in self.ancestors(term).items() if ancestor in among}
        return sorted(ancestor for ancestor, step in steps.items() if step == min(steps.values()))

    def closure(self, terms: Iterable[str]) -> pd.DataFrame:
        """Return `term`, `ancestor` and `steps` for all ancestors of the given terms."""
        rows = [(term, *found) for term in dict.fromkeys(terms) for found in self.ancestors(term).items()]
        table = pd.DataFrame(rows, columns=["term", "ancestor", "steps"])
        return table.astype({"term": "str", "ancestor": "str", "steps": "int64"})
