"""`evaluate gold`."""

import pandas as pd

from lncgraph.analytics.evaluation import gold
from lncgraph.analytics.evaluation.decoys import with_decoys
from lncgraph.analytics.evaluation.hiding import Hider
from lncgraph.analytics.labels import known_lncrnas
from lncgraph.api.evaluation_inputs import Names, chosen_methods
from lncgraph.api.protocols.trial import Trial, matched_pairs
from lncgraph.api.results import with_notes
from lncgraph.api.view import View
from lncgraph.errors import MissingDataError
from lncgraph.loaders.pair_tables import PairTable


def against_random(
    trial: Trial, file: PairTable, method: Names, atlas: Names, all_diseases: bool
) -> pd.DataFrame:
    view, methods, pairs = trial.view, chosen_methods(method, ["dislncrf"]), matched_pairs(file)
    known = known_lncrnas(pd.concat([pairs, view.associations]), view.ontology)
    unseen, hidden_note = _without(view, pairs)
    rule = "whose lncRNA the atlas measured"
    rule += "" if all_diseases else " and whose disease has forests of its own (--all-diseases lifts that)"
    examples, tested = [], []
    for name, features in trial.by_atlas(atlas).items():
        measured = features.lncrnas.isin(features.atlas.index)
        usable = pairs[pairs["lncrna"].isin(features.lncrnas[measured])]
        if not all_diseases:
            usable = usable[usable["disease"].isin(features.modelled_diseases)]
        tested.append(f"{len(usable):,} on {name}")
        if len(usable):
            columns = with_decoys(usable, features.lncrnas, measured, known, gold.DRAWS, trial.seed)
            examples.append(
                gold.scored_examples(methods, features, unseen, usable, columns).assign(atlas=name)
            )
    if not examples:
        raise MissingDataError(f"Of the {len(pairs):,} matched pairs, there is none {rule}.")
    notes = [*file.notes, f"Tested are the pairs {rule}: {', '.join(tested)}.", hidden_note]
    results = pd.concat(examples, ignore_index=True)
    unscored = results["score"].isna()[results["positive"]].groupby(results["method"], sort=False).mean()
    if shares := [f"{name} {share:.0%}" for name, share in unscored.items() if share]:
        notes.append(f"Tested pairs that a method has no data for, and so ranks last: {', '.join(shares)}.")
    return trial.report(
        "gold", results, "atlas", gold.gold_measures, notes, roc=lambda own: gold.tally(own).roc()
    )


def in_the_genome(trial: Trial, file: PairTable, method: Names, atlas: Names) -> pd.DataFrame:
    view, methods, pairs = trial.view, chosen_methods(method, ["dislncrf"]), matched_pairs(file)
    unseen, hidden_note = _without(view, pairs)
    pairs = file.pairs[["disease", "lncrna"]].dropna().drop_duplicates()  # in the file's order
    about = {
        "disease": pairs["disease"],
        "name": pairs["disease"].map(view.disease_titles),
        "id": pairs["lncrna"],
        "symbol": pairs["lncrna"].map(view.lncrnas["symbol"]),
    }
    tables = [
        pd.DataFrame({"atlas": name, **about}).join(gold.genome_ranks(methods, features, unseen, pairs))
        for name, features in trial.by_atlas(atlas).items()
    ]
    note = (
        f"Ranks are among the {len(view.lncrnas):,} lncRNAs, less the others known for the disease. "
        "Ties take their average rank. An empty cell means that the method has no data."
    )
    return with_notes(pd.concat(tables, ignore_index=True), [*file.notes, hidden_note, note])


def _without(view: View, pairs: pd.DataFrame) -> tuple[pd.DataFrame, str]:
    """Return the graph's associations less those that give a pair away, and a note that counts them."""
    unseen = Hider(view.associations, view.ontology).without(pairs)
    before, after = (len(each.drop_duplicates(["lncrna", "disease"])) for each in (view.associations, unseen))
    return unseen, (
        f"Hidden from every method: {before - after:,} of the graph's {before:,} known pairs, which repeat "
        "the file's or lie above or below them in the ontology."
    )
