"""The rules that take one text to the genes that it could mean."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

import pandas as pd

from lncgraph.loaders.names import gene_keys
from lncgraph.loaders.names.lookup import BLANK, UNKNOWN, Hits, KeyTable, ambiguous, best

ABSENT = "not in this annotation"
NOT_OF_CLASS = {"lncrna": "not a lncRNA", "protein_coding": "not protein-coding", "other": "of another class"}


class Level(IntEnum):
    """What a key is to its gene, best first."""

    OWN_ID = 0
    OTHER_ID = 1
    CURRENT = 2
    ANNOTATION = 3
    CURRENT_BUT_ABSENT = 4
    PREVIOUS = 5
    ALIAS = 6


class Match(NamedTuple):
    """The genes that a text could mean, by position. It is matched if there is no reason."""

    genes: tuple[int, ...] = ()
    reason: str | None = UNKNOWN


class GeneMatcher:
    """Matches folded texts within one class of gene."""

    def __init__(self, genes: pd.DataFrame, annotated: int, keys: KeyTable, gene_class: str | None) -> None:
        self.ids: list[str] = genes["id"].tolist()
        self.symbols: list[str] = genes["symbol"].tolist()
        self.classes: list[str] = genes["gene_class"].fillna("other").tolist()
        self.has_entrez: list[bool] = genes["has_entrez"].tolist()
        self._annotated = annotated
        self._gene_class = gene_class
        self._keys = keys
        self._hits: Hits = {}

    def match_all(self, texts: set[str]) -> dict[str, Match]:
        """Match symbols and ids as they stand, and work out variants only for the rest."""
        matches = {"": Match((), BLANK)}
        exact = self._keys.fetch(texts)
        self._hits |= exact
        for text, hits in exact.items():
            if hits[0][0] <= Level.CURRENT:
                matches[text] = self._choose(hits)
        bare_ids = {text: gene_keys.id_keys(text) for text in texts - exact.keys()}
        self._hits |= self._keys.fetch(key for found in bare_ids.values() for key in found)
        for text, found in bare_ids.items():
            if hits := self._id_hits(found):
                matches[text] = self._choose(hits)
        rest = texts - matches.keys()
        self._hits |= self._keys.fetch(key for text in rest for key in _variant_keys(text))
        return matches | {text: self._match(text) for text in rest}

    def answer(self, match: Match) -> tuple[str | None, str | None, str | None]:
        if match.reason is None:
            return self.ids[match.genes[0]], self.classes[match.genes[0]], None
        classes = {self.classes[at] for at in match.genes}
        return None, classes.pop() if len(classes) == 1 else None, match.reason

    def label(self, at: int, with_id: bool) -> str:
        return f"{self.symbols[at]} ({self.ids[at]})" if with_id else self.symbols[at]

    def _id_hits(self, keys: list[str]) -> list[tuple[int, int]]:
        return sorted({hit for key in keys for hit in self._hits.get(key, ()) if hit[0] <= Level.OTHER_ID})

    def _match(self, text: str) -> Match:
        if symbols := gene_keys.symbols_behind_date(text):
            return self._match_date(symbols)
        if text in self._hits:
            return self._choose(self._hits[text])
        if gene_keys.ensembl_id(text):
            return Match((), ABSENT)
        return self._match_variant(text)

    def _match_variant(self, text: str) -> Match:
        bare = gene_keys.without_lncrna_affix(text)
        if hits := self._hits.get(gene_keys.loose_key(text)):
            match = self._choose(hits)
            if match.reason is None or not bare:
                return match
        if bare:
            # lnc-EGFR is named after its neighbour, and is not that gene.
            match = self._match(bare)
            owners = [at for level, at in self._hits.get(bare, ()) if level <= Level.ANNOTATION]
            if all(self.classes[at] != "protein_coding" for at in (*match.genes, *owners)):
                return match
        elif self._gene_class == "lncrna" and (hits := self._hits.get(gene_keys.loose_key(f"LNC-{text}"))):
            return self._choose(hits)
        if gene := gene_keys.without_transcript_number(text):
            return self._match(gene)
        if hits := sorted(
            hit for name in gene_keys.numbered_antisense(text) for hit in self._hits.get(name, ())
        ):
            return self._choose(list(dict.fromkeys((Level.ALIAS, at) for _, at in hits)))
        parts = {part: match for part in gene_keys.two_names(text) if (match := self._match(part)).genes}
        if len({match.genes for match in parts.values()}) == 1 and max(map(len, parts)) > 2:
            return parts.popitem()[1]
        return Match()

    def _match_date(self, symbols: list[str]) -> Match:
        # The sheet may predate any renaming, so an old symbol is as likely as a current one.
        hits = sorted(
            (max(level, Level.PREVIOUS), at, symbol)
            for symbol in symbols
            for level, at in self._hits.get(symbol, ())
        )
        if not hits:
            return Match()
        match = self._choose(list(dict.fromkeys((level, at) for level, at, _ in hits)))
        sources = [
            symbol for symbol in symbols if any(hit[1:] == (at, symbol) for hit in hits for at in match.genes)
        ]
        if len(match.genes) > 1:
            return Match(match.genes, f"a date that a spreadsheet made of {' or '.join(sources)}")
        return match

    def _choose(self, hits: list[tuple[int, int]]) -> Match:
        """Pick among the genes that share one key."""
        if self._gene_class:
            within = [hit for hit in hits if self.classes[hit[1]] == self._gene_class]
            # An id, or another gene's own symbol in a file of proteins, is never read as an alias.
            firm = Level.CURRENT_BUT_ABSENT if self._gene_class == "protein_coding" else Level.OTHER_ID
            if not within or hits[0][0] <= firm < within[0][0]:
                return Match(tuple(best(hits)), NOT_OF_CLASS[self._gene_class])
            hits = within
        genes = tuple(best(hits))
        if all(at >= self._annotated for at in genes):
            return Match(genes, ABSENT)
        if len(genes) == 1:
            return Match(genes, None)
        with_id = len({self.symbols[at] for at in genes}) < len(genes)
        return Match(genes, ambiguous(self.label(at, with_id) for at in genes))


def _variant_keys(text: str) -> Iterator[str]:
    """Yield every key that matching this text may consult."""
    yield from (text, gene_keys.loose_key(text), *gene_keys.symbols_behind_date(text))
    yield from (gene_keys.loose_key(f"LNC-{text}"), *gene_keys.numbered_antisense(text))
    shorter = gene_keys.without_lncrna_affix(text), gene_keys.without_transcript_number(text)
    for part in filter(None, (*shorter, *gene_keys.two_names(text))):
        yield from _variant_keys(part)
