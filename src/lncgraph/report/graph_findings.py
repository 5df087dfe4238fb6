"""The sections of an explanation that are about the graph itself, whatever the methods made of it."""

import math

from lncgraph.api.evidence.literature import Relation, Report
from lncgraph.api.evidence.neighbours import WINDOW, Neighbour
from lncgraph.api.evidence.pair import PairEvidence
from lncgraph.report.findings import Finding, Section
from lncgraph.report.verdict import distance, organ_tissues, telling_tissues
from lncgraph.report.wording import counted, listed, ordinal, percent

_NO_GENES = "No protein-coding gene is confidently linked to this disease."


def literature(pair: PairEvidence, top: int | None) -> Section:
    if not pair.has("lncrna-diseases"):
        return Section("literature", ["No source of known lncRNA-disease associations is loaded."])
    near = [report for report in pair.reports if report.relation is not Relation.OTHER]
    others = [r.name for r in pair.reports if r.relation is Relation.OTHER and not r.screen]
    sentences = []
    if not any(report.relation <= Relation.SUBTYPE for report in near):
        sentences.append(f"No report for this disease{'' if near else ' or a related one'}.")
    closing = []
    if rest := near[len(near[:top]) :]:
        closing.append(f"Also for {listed((report.name for report in rest), top)}.")
    if others:
        closing.append(f"Further afield, it is reported for {listed(others, top)}.")
    return Section("literature", sentences, [_report(report, top) for report in near[:top]], closing)


def relation_text(report: Report) -> str:
    relation = {
        Relation.SAME: "this disease",
        Relation.SUBTYPE: "a subtype",
        Relation.RELATED: "a broader disease"
        if report.branch == report.name
        else f"related through {report.branch}",
        Relation.BROADER: "a much broader disease",
        Relation.OTHER: "unrelated",
    }[report.relation]
    return relation + ", from a large screen only" * report.screen


def _report(report: Report, top: int | None) -> Finding:
    ways = [way for way in report.directions if way != "changed"]
    direction = f"{'- and '.join(ways)}-regulated" if ways else "dysregulated" * bool(report.directions)
    detail = "; ".join(filter(None, [relation_text(report), direction, listed(report.assays, top)]))
    cells = {
        "Disease": report.name,
        "Relation": relation_text(report),
        "Direction": direction,
        "Assays": listed(report.assays, top),
        "PubMed": report.pmids,
        "Source": ", ".join(report.sources),
    }
    return Finding(
        report.name, detail, report.disease, value=len(report.pmids), pmids=report.pmids, cells=cells
    )


def paths(pair: PairEvidence, top: int | None) -> Section:
    found = pair.paths
    if not pair.has("mirna-targets"):
        return Section("path", ["No source of miRNA targets is loaded."])
    if not found.mirnas:
        return Section("path", ["No miRNA is known to bind it."])
    if pair.disease.genes.empty:
        return Section("path", [_NO_GENES])
    if not found.count:
        return Section("path", [f"It has {counted(found.mirnas, 'miRNA')}, but no path to a disease gene."])
    sentence = (
        f"Through {counted(found.mirnas, 'miRNA')} it reaches {found.genes:,} of "
        f"{counted(len(pair.disease.genes), 'disease gene')}. With hubs weighted down, its paths favour them "
        f"more than those of {percent(found.percentile)} of lncRNAs with miRNA sites."
    )
    findings = []
    for path in found.best[:top]:
        mirnas = [short_mirna(name) for name in path.mirnas]
        detail = f"via {listed(mirnas, top and 2)}; linked to {path.disease}"
        cells = {
            "Gene": path.symbol,
            "Ensembl": path.gene,
            "Shared miRNAs": listed(mirnas, top and 4),
            "Weight, %": 100 * path.share,
            "ceRNA q": math.nan if path.q is None else path.q,
            "Targeting from": "; ".join(path.target_sources),
            "Linked to": f"{path.disease} ({', '.join(path.disease_sources)})",
            "PubMed": path.pmids[:3],
        }
        if path.q is not None:
            detail += f"; a ceRNA pair (q {path.q:.0e})"
        findings.append(
            Finding(path.symbol, detail, path.gene, value=path.share, pmids=path.pmids, cells=cells)
        )
    return Section("path", [sentence], findings)


def short_mirna(name: str) -> str:
    return name.removeprefix("hsa-")


def similar(pair: PairEvidence, top: int | None) -> Section:
    others = len(pair.disease.known - {pair.id})
    if not others:
        return Section("similar", [f"No {'other ' * pair.known}lncRNA is known for this disease."])
    if not pair.similar:
        return Section("similar", ["No known lncRNA resembles it in partners, miRNAs or expression."])
    findings = []
    for place, other in enumerate(pair.similar[:top], 1):
        reasons = [
            other.function_rank and f"{ordinal(other.function_rank)} of {others:,} by its partners' function",
            other.shared_mirnas and counted(other.shared_mirnas, "shared miRNA"),
            not math.isnan(other.correlation) and f"tissue correlation {other.correlation:.2f}",
        ]
        pmids = pair.disease.papers(other.lncrna)
        cells = {
            "lncRNA": other.symbol,
            "Ensembl": other.lncrna,
            "Function rank": other.function_rank,
            "Shared miRNAs": other.shared_mirnas,
            "Tissue correlation": other.correlation,
            "PubMed": pmids[:3],
        }
        detail = "; ".join(reason for reason in reasons if isinstance(reason, str))
        findings.append(Finding(other.symbol, detail, other.lncrna, place, other.correlation, pmids, cells))
    return Section("similar", [], findings)


def nearby(pair: PairEvidence, top: int | None) -> Section:
    if math.isnan(pair.locus["start"]):
        return Section("nearby", ["The annotation gives it no position."])
    overlapped = [gene for gene in pair.neighbours if gene.distance == 0]
    around = [gene for gene in pair.neighbours if gene.distance]
    sentences = ["It overlaps no protein-coding gene."] * (not overlapped)
    if pair.disease.genes.empty:
        sentences.append(_NO_GENES)
    elif not any(gene.disease for gene in pair.neighbours):
        sentences.append(f"No disease gene lies within {WINDOW // 1000} kb.")
    elif len(around[:top]) < len(around):
        sentences.append(f"Disease genes within {WINDOW // 1000} kb: {len(around)}, the nearest shown.")
    return Section("nearby", sentences, [_neighbour(gene) for gene in overlapped + around[:top]])


def _neighbour(gene: Neighbour) -> Finding:
    where = f"{distance(gene)} away" if gene.distance else "overlaps it"
    strand = {True: "same strand", False: "opposite strand", None: ""}[gene.same_strand]
    role = f"linked to {gene.disease}" if gene.disease else "not linked to this disease"
    cells = {
        "Gene": gene.symbol,
        "Ensembl": gene.gene,
        "Distance, bp": gene.distance,
        "Position": ", ".join(filter(None, [where, strand])),
        "Linked to": gene.disease,
        "Chance of one so near": gene.chance if gene.disease else math.nan,
    }
    return Finding(gene.symbol, f"{cells['Position']}; {role}", gene.gene, value=gene.distance, cells=cells)


def tissues(pair: PairEvidence, top: int | None) -> Section:
    if pair.expression is None:
        return Section(
            "tissue", ["No atlas measured it." if pair.has("expression") else "No atlas is loaded."]
        )
    atlas, table = pair.expression.atlas, pair.expression.table
    if not table["level"].any():
        return Section("tissue", [f"{atlas} detects it in none of {counted(len(table), 'tissue')}."])
    telling, highest = telling_tissues(table, top).index, table["level"].idxmax()
    organs = organ_tissues(table).index
    sentence = f"Levels in {atlas}, in that atlas's units."
    if telling.empty and organs.empty:
        sentence += " No tissue of it is tied to this disease, so the highest are shown."
        shown = table.nlargest(top or len(table), "level")
    else:
        shown = table.loc[list(dict.fromkeys([*organs[: top and 1], *telling, highest]))]
    organ = "the affected organ" + f", the highest of its {len(organs)} tissues" * (len(organs) > 1)
    findings = []
    for tissue, row in zip(shown.index, shown.to_dict("records"), strict=True):
        remarks = [
            (organ if tissue in organs[:1] else "the affected organ") * row["organ"],
            f"{row['importance']:.1%} of DislncRF's weight" * (tissue in telling),
            "its highest tissue" * (tissue == highest),
            "enriched here" * row["enriched"],
        ]
        remark = "; ".join(filter(None, remarks))
        level = f"{row['level']:.4g}, above {percent(row['percentile'])} of lncRNAs"
        cells = {
            "Tissue": tissue,
            "Level": row["level"],
            "Percentile": int(100 * row["percentile"]),
            "Why shown": remark,
        }
        detail = "; ".join(filter(None, [level if row["level"] else "not detected", remark]))
        findings.append(Finding(tissue, detail, value=row["level"], cells=cells))
    return Section("tissue", [sentence], findings)
