"""The pages of `explain` and `rank`, in headless Chromium."""

from urllib.parse import urlsplit

import pandas as pd
import pytest
from analysts.oddities import DISEASE, LNCRNA


@pytest.fixture
def show(tab, odd_graph, tmp_path_factory):
    def checked(path):
        """Open a page, and check what every page promises."""
        page, text = tab.open(path), path.read_text(encoding="utf-8")
        assert (tab.requests, tab.errors, tab.dialogs) == ([path.as_uri()], [], [])
        assert (page.locator("script").count(), page.locator("img").count()) == (1, 0)
        login = odd_graph.connection().iloc[0]
        private = (login["password"], login["uri"], str(tmp_path_factory.getbasetemp()), "private folder")
        assert [secret for secret in private if secret in text] == []
        methods = page.inner_text("#methods")
        for source in odd_graph.query(
            "MATCH (s:Source) RETURN s.name, s.sha256, left(s.loaded_at, 10)"
        ).values:
            assert all(fact in methods for fact in source)
        assert "ceRNA q below" in methods
        return page

    return checked


def column(page, table, heading):
    place = page.locator(f"{table} th").all_text_contents()
    place = [text.strip() for text in place].index(heading) + 1
    return [text.strip() for text in page.locator(f"{table} td:nth-child({place})").all_text_contents()]


def test_an_explanation_draws_its_evidence_and_keeps_names_as_text(show, odd_graph, tmp_path):
    table = odd_graph.explain(LNCRNA, DISEASE, html=tmp_path / "page.html")
    page = show(tmp_path / "page.html")
    assert page.inner_text("h1") == f"{LNCRNA} and {DISEASE}"
    genes = list(table.query("section == 'path'")["name"].dropna())
    assert column(page, "#path-table", "Gene")[:3] == genes
    drawn = page.locator("svg[aria-label='The evidence network'] text").all_text_contents()
    assert {LNCRNA, *genes} <= set(drawn)
    assert "Liver" in page.locator("#tissue svg text").all_text_contents()
    hosts = {
        urlsplit(url).hostname for url in page.locator("a[href]").evaluate_all("a => a.map(a => a.href)")
    }
    assert hosts == {"www.ensembl.org", "pubmed.ncbi.nlm.nih.gov", "disease-ontology.org"}


def test_a_ranking_sorts_and_draws_its_leaders(show, odd_graph, tmp_path):
    ranking = odd_graph.rank(DISEASE, html=tmp_path / "page.html")
    page = show(tmp_path / "page.html")
    assert DISEASE in page.inner_text("h1") and LNCRNA in page.inner_text("#brief")
    assert column(page, "#ranking", "lncRNA") == list(ranking["symbol"])
    assert page.locator(".sortable .scroll").evaluate("box => box.scrollWidth <= box.clientWidth")
    page.locator("#ranking th", has_text="Ensembl").click()
    assert column(page, "#ranking", "Ensembl") == sorted(ranking["id"])
    for figure in ("#network", "#tissues"):
        assert ranking["symbol"][0] in page.locator(f"{figure} svg text").all_text_contents()


@pytest.mark.parametrize("as_file", [True, False])
def test_a_page_holds_no_patients_columns(show, odd_graph, tmp_path, as_file):
    patients = {
        "Patient_0417": [731.25, 2.5],
        "logFC_Patient_0417": [-7.125, 1],
        "carrier": ["Patient_9", ""],
    }
    candidates = pd.DataFrame(
        {"gene": ["DEMO-LNC99", "DEMO-LNC6"], "log2FoldChange": [1.5, -2], "padj": [0.02, 0.03], **patients}
    )
    candidates.to_csv(tmp_path / "mine.csv", index=False)
    given = tmp_path / "mine.csv" if as_file else candidates
    ranking = odd_graph.rank(DISEASE, candidates=given, max_padj=0.05, html=tmp_path / "page.html")
    page = show(tmp_path / "page.html")
    assert sorted(column(page, "#ranking", "padj")) == ["0.020", "0.030"]
    assert sorted(column(page, "#ranking", "log2FoldChange")) == ["-2.000", "1.500"]
    assert "Patient_" not in page.content() and "731" not in page.inner_text("#ranking")
    assert "Left out: 4 other columns" in page.inner_text(".notes")
    assert patients.keys() <= set(ranking.columns)


def test_pages_are_written_where_there_is_little_to_show(show, odd_graph, odd_example, tmp_path):
    bare = odd_graph.query(
        "MATCH (l:LncRNA) WHERE NOT EXISTS { (l)-[:TARGETS|ASSOCIATED_WITH]-() } RETURN min(l.id) AS id"
    )["id"][0]
    odd_graph.explain(bare, odd_example.disease_without_data, html=tmp_path / "pair.html")
    assert "no known lncRNA and no confident gene" in show(tmp_path / "pair.html").inner_text("header")
    odd_graph.rank(odd_example.disease_without_forests, html=tmp_path / "rank.html")
    assert len(column(show(tmp_path / "rank.html"), "#ranking", "lncRNA")) == 20
