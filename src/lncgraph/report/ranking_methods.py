"""The methods section of the pages that show ranks."""

from collections.abc import Collection, Mapping
from typing import Any

from lncgraph.analytics.methods import METHODS
from lncgraph.analytics.training_genes import MIN_CONFIDENCE
from lncgraph.api.evidence.neighbours import WINDOW
from lncgraph.api.evidence.paths import DAMPING
from lncgraph.api.runs import Settings, current_cerna, find_atlas
from lncgraph.graph.state import State
from lncgraph.loaders.resolve.associations import SCREEN_SIZE
from lncgraph.report.methods_text import Methods, describe_methods

_METHODS = {
    "integrated": "The integrated method is a model trained on the known lncRNA-disease pairs. Its score, in "
    "log-odds and no probability, is the sum of a general part, for how likely a lncRNA is to be reported in "
    "any disease, and a part specific to the disease.",
    "dislncrf": "DislncRF trains five balanced random forests to tell a disease's protein-coding genes from "
    "others by their expression across tissues, and scores a lncRNA by their mean probability.",
    "dislncpri": "DisLncPri scores a lncRNA by the similarity of its ceRNA partners to those of the "
    "disease's known lncRNAs in each GO namespace and protein network, and combines the ranks by order "
    "statistics (score: −log₁₀ Q, which is not a p-value).",
    "fusion": "Fusion combines the ranks by DislncRF and DisLncPri by order statistics.",
}
_EVIDENCE = (
    "A lncRNA is known for a disease if a source reports it for that disease or a subtype, other than in a "
    f"screen of more than {SCREEN_SIZE} lncRNAs. Disease genes are protein-coding genes with a curated link, "
    f"or one of confidence {MIN_CONFIDENCE} or more. A lncRNA-miRNA-gene-disease path is weighted by that "
    f"confidence and by its miRNA's and gene's numbers of links to the power of −{DAMPING}. Neighbours lie "
    f"within {WINDOW // 1000} kb. Ranks are hypotheses to test, not findings."
)


def ranking_methods(
    state: State, methods: Collection[str], settings: Settings, further: Mapping[str, Any]
) -> Methods:
    """`further` holds the command's own settings, under the names to show."""
    described = {*methods, *(("dislncrf", "dislncpri") if "fusion" in methods else ())}
    sentences = [text for method, text in _METHODS.items() if method in described]
    shown = dict(further)
    if state.atlases:
        shown["Atlas of plots and forests"] = find_atlas(state, settings["atlas"]).name
    if any(METHODS[method].forests for method in methods):
        shown |= {"Forests tuned": settings["tune"], "Random seed": settings["random_seed"]}
    if cerna := current_cerna(state):
        sentences.append(
            "A lncRNA and a gene are ceRNA partners if they share more miRNAs than chance allows "
            "(hypergeometric test, Benjamini-Hochberg correction)."
        )
        shown |= {
            "ceRNA q below": cerna.options["max_q"],
            "Least shared miRNAs": cerna.options["min_shared"],
            "miRNAs counted": "those that target both sides" if cerna.options["covered_mirnas"] else "all",
        }
    return describe_methods(state, [*sentences, _EVIDENCE], shown)
