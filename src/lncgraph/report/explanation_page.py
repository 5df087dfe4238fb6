"""The page for one lncRNA and one disease."""

import math
from functools import partial

import pandas as pd

from lncgraph.api.evidence.pair import PairEvidence
from lncgraph.report.evidence_plots import draw_contributions, draw_expression
from lncgraph.report.explanation import explanation_sections
from lncgraph.report.figures import inline_svg
from lncgraph.report.findings import Section
from lncgraph.report.html_tables import HtmlTable, html_table
from lncgraph.report.links import link
from lncgraph.report.network_plot import draw_network, evidence_chains
from lncgraph.report.page import render
from lncgraph.report.rank_findings import is_scored
from lncgraph.report.ranking_methods import ranking_methods
from lncgraph.report.text_tables import cell_text
from lncgraph.report.verdict import cautions, disease_cautions

_HINTS = {
    "Weight, %": "The share of all this lncRNA's paths to the disease, with hubs weighted down",
    "ceRNA q": "Given where the two share more miRNAs than chance allows",
    "Function rank": "Among the known lncRNAs, by how alike their ceRNA partners are in GO and the networks",
    "Tissue correlation": "Pearson's r of log expression across tissues",
    "Chance of one so near": "That a disease gene would be among as many coding genes as lie this near",
    "Percentile": "Among the lncRNAs measured in this tissue",
}


def explanation_page(pair: PairEvidence, top: int | None) -> str:
    summary, *sections = explanation_sections(pair, top)
    warnings, figures = [*disease_cautions(pair.disease), *cautions(pair)], {}
    if chains := evidence_chains(pair, genes=5, mirnas=2, others=3):
        figures["network"] = inline_svg(partial(draw_network, chains), "The evidence network")
    if is_scored(pair.ranks["integrated"]):
        figures["moved"] = inline_svg(partial(draw_contributions, pair.contributions), "What moved the score")
    if pair.expression and pair.expression.table["level"].any():
        draw = partial(draw_expression, pair.expression, pair.symbol)
        figures["tissue"] = inline_svg(draw, "Expression by tissue")
    about = pair.disease
    return render(
        "explain.html",
        title=f"{pair.symbol} and {about.name}",
        facts=_facts(pair),
        summary=[sentence for sentence in summary.sentences if sentence not in warnings],
        cautions=warnings,
        sections=[(section, _table(section)) for section in sections],
        figures=figures,
        has_forests=pair.expression is not None and pair.expression.table["importance"].notna().any(),
        methods=ranking_methods(about.view.state, pair.ranks, about.settings("dislncrf"), {}),
    )


def _facts(pair: PairEvidence) -> list[tuple[str, str | None]]:
    """Return what stands under the title, each with its address."""
    locus = pair.locus
    place = ""
    if not math.isnan(locus["start"]):
        strand = f" ({locus['strand']})" if locus["strand"] else ""
        annotation = pair.disease.view.state.of_kind("genes")[0].name  # Ensembl may show another assembly
        place = f"{locus['chromosome']}:{locus['start']:,.0f}–{locus['end']:,.0f}{strand} in {annotation}"
    plain = [(text, None) for text in (locus["description"], locus["biotype"], place) if text]
    return [(pair.id, link(pair.id)), *plain, (pair.disease.id, link(pair.disease.id))]


def _table(section: Section) -> HtmlTable | None:
    if not section.findings:
        return None
    table = pd.DataFrame([finding.cells for finding in section.findings])
    if "Function rank" in table:
        table = table.astype({"Function rank": "Int64"})
    filled = [name for name, cells in table.items() if any(map(cell_text, cells))]
    return html_table(table[filled], hints=_HINTS, links=("Ensembl", "PubMed"))
