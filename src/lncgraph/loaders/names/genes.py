"""A gene's id, symbol or alias to its id in the annotation."""

from functools import partial

import pandas as pd

from lncgraph.errors import UnknownNameError
from lncgraph.loaders.names import gene_keys
from lncgraph.loaders.names.gene_matcher import ABSENT, NOT_OF_CLASS, GeneMatcher, Level, Match
from lncgraph.loaders.names.lookup import KeyTable, fold, match_distinct, rekey, values_of

NOT_HUMAN = "not the human gene of this name, by its Entrez id"
RENUMBERED = "a clone name of another annotation release, which needs its Ensembl id"
_TELLING_CLONE_NAMES = 5
_CLASS_WORDS = {"lncrna": "a lncRNA", "protein_coding": "protein-coding", "other": "another kind of gene"}
_OTHER_IDS = ("other_ids", "hgnc", "entrez", "uniprot", "proteins", "transcript_ids")


class GeneNames:
    """Matches by id, else current symbol, the annotation's symbol, previous symbol, then alias."""

    def __init__(self, genes: pd.DataFrame, absent_genes: pd.DataFrame) -> None:
        known = pd.concat([genes, absent_genes], ignore_index=True)
        table = known.reindex(columns=["id", "symbol", "gene_class"]).astype("str")
        self._genes = table.assign(
            symbol=table["symbol"].fillna(table["id"]),
            has_entrez=table.index.isin(values_of(known, "entrez").index),
        )
        self._annotated = len(genes)  # the absent genes follow

        # A symbol is current if a name list vouches for it; otherwise it only repeats the annotation's.
        symbols, annotation = values_of(known, "symbol"), values_of(known, "annotation_symbol")
        listed = (
            known.reindex(columns=["hgnc", "description"]).notna().any(axis=1) | self._genes["has_entrez"]
        )
        current = listed[symbols.index] | (symbols != annotation.reindex(symbols.index))
        names = {
            Level.CURRENT: symbols[current & (symbols.index < self._annotated)],
            Level.ANNOTATION: annotation,
            Level.CURRENT_BUT_ABSENT: symbols[symbols.index >= self._annotated],
            Level.PREVIOUS: values_of(known, "previous_symbols"),
            Level.ALIAS: values_of(known, "aliases"),
        }
        folded = [(level, rekey(values, fold)) for level, values in names.items()]
        self._keys = KeyTable(
            [
                (Level.OWN_ID, values_of(known, "id").str.upper()),
                *((Level.OTHER_ID, values_of(known, column).str.upper()) for column in _OTHER_IDS),
                *folded,
                *((level, rekey(values, gene_keys.loose_key)) for level, values in folded),
            ]
        )

    def match(
        self,
        names: pd.Series,
        gene_class: str | None = None,
        ids: pd.Series | None = None,
        *,
        mixed_species: bool = False,
    ) -> pd.DataFrame:
        """Return `id` and `gene_class` for each name, or the `reason` that it has no id.

        `ids` are tried before the names beside them. With `mixed_species`, an Entrez id that no human
        gene has marks another species' gene, whatever its symbol.
        """
        match_pairs = partial(self._match_pairs, gene_class=gene_class, mixed_species=mixed_species)
        return match_distinct(names, ids, match_pairs, ["id", "gene_class", "reason"])

    def find(self, name: str, gene_class: str | None = None) -> str:
        """Return the id of the one gene that a user means."""
        matcher = self._matcher(gene_class)
        genes, reason = matcher.match_all({fold(name)})[fold(name)]
        if reason is None:
            return matcher.ids[genes[0]]
        if reason == ABSENT:
            raise UnknownNameError(
                f'The gene "{name}" is not in this annotation. Load an annotation that has it to use it.'
            )
        if not genes:
            wanted = "lncRNA" if gene_class == "lncrna" else "gene"
            raise UnknownNameError(f'No {wanted} is called "{name}".{self._suggestion(name, gene_class)}')
        if gene_class and reason == NOT_OF_CLASS[gene_class]:
            actual = _CLASS_WORDS[matcher.classes[genes[0]]]
            raise UnknownNameError(f'"{name}" is {actual}, {reason}, in this annotation.')
        candidates = ", ".join(matcher.label(at, with_id=True) for at in genes[:10])
        raise UnknownNameError(f'"{name}" fits {len(genes)} genes: {candidates}. Give the id of one.')

    def _suggestion(self, name: str, gene_class: str | None) -> str:
        from rapidfuzz import fuzz, process

        genes = self._genes.iloc[: self._annotated]
        if gene_class:
            genes = genes[genes["gene_class"] == gene_class]
        symbols = genes["symbol"].drop_duplicates().tolist()
        close = process.extract(
            name, symbols, scorer=fuzz.ratio, processor=str.upper, limit=3, score_cutoff=70
        )
        return f" Did you mean {' or '.join(symbol for symbol, *_ in close)}?" if close else ""

    def _matcher(self, gene_class: str | None) -> GeneMatcher:
        return GeneMatcher(self._genes, self._annotated, self._keys, gene_class)

    def _match_pairs(
        self, pairs: list[tuple[str, str]], gene_class: str | None, mixed_species: bool
    ) -> list[tuple[str | None, str | None, str | None]]:
        matcher = self._matcher(gene_class)
        by_id = matcher.match_all({given_id.upper() for given_id, _ in pairs})
        by_name = matcher.match_all(
            {name.upper() for given_id, name in pairs if by_id[given_id.upper()].reason}
        )
        # Where most clone names are unknown, the rest match by chance, and mostly a neighbouring gene.
        clones = [name for name in by_name if gene_keys.is_clone_name(name)]
        if len(clones) >= _TELLING_CLONE_NAMES and 2 * sum(bool(by_name[c].genes) for c in clones) < len(
            clones
        ):
            by_name |= dict.fromkeys(clones, Match((), RENUMBERED))
        # Letter case tells species apart only in a file that mostly keeps the human spelling.
        named = [name for _, name in pairs if name]
        case_is_kept = 2 * sum(name.isupper() for name in named) > len(named)

        def settle(given_id: str, name: str) -> Match:
            first = by_id[given_id]
            if first.reason is None or not name:
                return first
            second = by_name[name.upper()]
            if first.genes:  # the name can only choose among the id's genes
                return second if second.reason is None and second.genes[0] in first.genes else first
            if first.reason == ABSENT and (second.reason or gene_keys.is_clone_name(name.upper())):
                return first
            if second.genes and gene_keys.entrez_id(given_id):
                other_case = case_is_kept and name.istitle() and name != matcher.symbols[second.genes[0]]
                if other_case or (mixed_species and matcher.has_entrez[second.genes[0]]):
                    return Match((), NOT_HUMAN)
            return second

        return [matcher.answer(settle(given_id.upper(), name)) for given_id, name in pairs]
