"""The commands as a user chains them, on a real graph."""

import io
import re

import pandas as pd
import pytest
from cohort.cohorts import followed, lncrna, matrix
from shared_data import real_file
from typer.testing import CliRunner

from lncgraph.cli.app import app
from lncgraph.errors import InputError

EXPRESSION, FOLLOW_UP = followed()


def run(graph, *arguments):
    result = CliRunner().invoke(
        app, [*map(str, arguments), "--home", str(graph.home.path)], catch_exceptions=False
    )
    assert result.exit_code == 0, result.output
    return result


def test_each_commands_output_feeds_the_next_and_ends_in_one_page(demo_graph, example, save, tmp_path):
    normal = matrix(EXPRESSION.columns[:30], seed=5)
    normal.iloc[:3] /= 20
    tumours = save(EXPRESSION.add_suffix("-01A").join(normal.add_suffix("-11A")))
    pages, dropped = [tmp_path / "de.html", tmp_path / "survival.html"], tmp_path / "dropped.tsv"
    nodes_before = demo_graph.query("MATCH (n) RETURN count(n) AS nodes")

    de = save(run(demo_graph, "cohort", "differential", tumours, "--paired", "--html", pages[0]).stdout)
    ranked = save(run(demo_graph, "rank", example.disease, "--candidates", de, "--max-padj", 0.001).stdout)
    result = run(
        demo_graph,
        *("cohort", "survival", tumours, save(FOLLOW_UP), "--genes", ranked),
        *("--validate", *map(save, followed(seed=1)), "--html", pages[1], "--dropped", dropped),
        *("--plot", tmp_path / "curves.png"),
    )

    table = pd.read_csv(io.StringIO(result.stdout), sep="\t")
    assert table["id"].tolist() == pd.read_csv(ranked, sep="\t")["id"].tolist()
    assert table.set_index("id")["validated"].to_dict() == {
        lncrna(1): True,
        lncrna(2): True,
        lncrna(3): False,
    }
    assert "Dropped 30 samples, not a tumour sample: TCGA-ZZ-9000-11A" in result.stderr
    assert len(pd.read_csv(dropped, sep="\t")) == 30
    assert (tmp_path / "curves.png").read_bytes().startswith(b"\x89PNG")

    first, last = (page.read_text(encoding="utf-8") for page in pages)
    assert "Higher in tumour (3)" in first
    assert re.findall(r'<table id="(\w+)"', last) == ["shortlist", "survival", "validation"]
    assert all(text in last for text in ("Genome rank", "fold change", "Efron", "Dropped 30 samples"))
    assert last.count("<svg ") == 6
    assert "TCGA-ZZ" not in first + last
    assert demo_graph.query("MATCH (n) RETURN count(n) AS nodes").equals(nodes_before)
    written = [path for folder in ("cache", "logs") for path in (demo_graph.home.path / folder).rglob("*.*")]
    assert written and not any(b"TCGA-ZZ" in path.read_bytes() for path in written)


def test_a_report_repeats_no_samples_values_and_keeps_names_as_text(no_graph, tmp_path):
    expression = EXPRESSION.rename(index={"DEMO-LNC1": "<b>$x"})
    page = tmp_path / "report.html"
    no_graph.cohort_survival(expression, FOLLOW_UP, genes=expression.assign(padj=0.01), top=1, html=page)
    text = page.read_text(encoding="utf-8")
    assert "&lt;b&gt;$x" in text and "padj" in text
    assert "<b>" not in text and "TCGA-ZZ" not in text


def test_genes_without_a_fit_still_give_a_report(no_graph, tmp_path):
    constant, page = EXPRESSION * 0 + 50.5, tmp_path / "report.html"
    no_graph.cohort_survival(constant, FOLLOW_UP, html=page, plot=tmp_path / "curves.png")
    assert "Tested 0 of 8 genes (8 constant)" in page.read_text(encoding="utf-8")
    groups = pd.DataFrame({"sample": constant.columns, "group": ["case", "control"] * 30})
    no_graph.cohort_differential(constant, samples=groups, html=page)
    assert "case against control" in page.read_text(encoding="utf-8")


def test_the_list_of_dropped_samples_never_replaces_a_data_file(no_graph, save):
    follow_up = save(FOLLOW_UP)
    with pytest.raises(InputError, match="left as it is"):
        run(no_graph, "cohort", "survival", save(EXPRESSION), follow_up, "--dropped", follow_up)
    assert pd.read_csv(follow_up, sep="\t").equals(FOLLOW_UP)


@pytest.mark.parametrize(
    ("file", "fewest", "column"),
    [
        ("de_deseq2_ensembl_versioned_knockout.head.csv", 65, "log2FoldChange"),
        ("de_edger_cervical_lncrna.csv.gz", 2200, "FDR"),
        ("de_geo2r_deseq2_uc_GSE83687.tsv.gz", 1650, "padj"),
        ("de_limma_colon_lncrna.txt.gz", 1050, "adj.P.Val"),
        ("de_xlsx_colon_lncrna_table1.xlsx", 13, "adj pvalue"),
    ],
)
def test_real_tables_are_ranked(reference_graph, file, fewest, column):
    ranking = reference_graph.rank("colon cancer", method="dislncrf", candidates=real_file(f"cohorts/{file}"))
    assert len(ranking) >= fewest and ranking["id"].is_unique
    assert ranking[column].dtype == float


def test_a_cuffdiff_tables_yes_is_not_the_gene_yes1(reference_graph):
    with pytest.raises(InputError, match=r"names no gene.*XLOC_"):
        reference_graph.rank("colon cancer", candidates=real_file("cohorts/de_cuffdiff_dengue_xloc.head.tsv"))
