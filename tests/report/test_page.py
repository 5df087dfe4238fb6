"""What every page shares: tables, figures, methods and writing."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

from lncgraph.errors import InputError
from lncgraph.graph.state import Source, State
from lncgraph.loaders.manifest import read_manifest
from lncgraph.report import page as pages
from lncgraph.report.figures import inline_svg
from lncgraph.report.html_tables import html_table
from lncgraph.report.methods_text import describe_methods
from lncgraph.report.page import page_path, render, write_page

AWKWARD = ["<script>alert(1)</script>", "Crohn's", "$x$", '"><img src=x>', "{{ 7 * 7 }}", "&amp;", "肝臓"]
TEMPLATE = """{% extends "base.html" %}{% from "macros.html" import sortable, figure %}
{% block content %}{{ sortable(table, "rows") }}{{ figure(svg, title) }}{% endblock %}"""


def source(name="Atlas", **fields):
    usual = {"file": "atlas.tsv", "sha256": "ab" * 32, "rows": "", "loaded_at": "2026-03-04T05:06:07+00:00"}
    return Source(name, name, "expression", 0, **usual | fields)


def written(folder, table, title="Title", svg="", sources=()):
    methods = describe_methods(State(sources=tuple(sources)), [title], {title: title})
    template = pages._environment().from_string(TEMPLATE)
    write_page(folder / "page.html", render(template, title=title, table=table, svg=svg, methods=methods))
    return folder / "page.html"


def column(page, place):
    return page.locator(f"#rows td:nth-child({place})").all_text_contents()


def test_names_stay_text_and_nothing_is_requested(tab, tmp_path):
    def draw():
        figure = Figure()
        figure.subplots().barh(AWKWARD, range(len(AWKWARD)))
        return figure

    title = " ".join(AWKWARD)
    table = html_table(pd.DataFrame({"id": AWKWARD, title: AWKWARD}), hints={"id": title})
    path = written(tmp_path, table, title, inline_svg(draw, title), map(source, AWKWARD))
    page = tab.open(path)
    assert page.title() == page.inner_text("h1") == page.get_attribute("svg", "aria-label") == title
    assert column(page, 1) == column(page, 2) == AWKWARD
    assert set(AWKWARD) <= set(page.locator("svg text").all_text_contents())
    assert (page.locator("script").count(), page.locator("img, #rows a").count()) == (1, 0)
    assert (tab.requests, tab.errors, tab.dialogs) == ([path.as_uri()], [], [])
    assert page.get_attribute("meta[http-equiv=Content-Security-Policy]", "content").startswith(
        "default-src 'none';"
    )


def test_columns_sort_by_exact_value_with_empty_cells_last(tab, tmp_path):
    table = pd.DataFrame(
        {
            "name": ["LINC10", "linc2", None, "H19", "LINC1"],
            "p": [0.50002, np.nan, 1e-300, 0.50001, -np.inf],
            "count": pd.array([10, 9, None, 100, -3], dtype="Int64"),
        }
    )
    page = tab.open(written(tmp_path, html_table(table)))
    for heading, expected in [
        ("p", ["LINC1", "", "H19", "LINC10", "linc2"]),
        ("p", ["LINC10", "H19", "", "LINC1", "linc2"]),
        ("count", ["LINC1", "linc2", "LINC10", "H19", ""]),
        ("name", ["H19", "LINC1", "linc2", "LINC10", ""]),
    ]:
        page.locator("#rows th", has_text=heading).click()
        assert column(page, 1) == expected


def test_a_long_table_sorts_and_filters_rows_that_are_not_shown(tab, tmp_path):
    table = pd.DataFrame({"rank": range(1, 701), "symbol": [f"G{n}x" for n in range(1, 701)]})
    page = tab.open(written(tmp_path, html_table(table)))
    assert page.inner_text("output") == "100 of 700 rows"
    page.locator("#rows th").first.dblclick()
    assert column(page, 1)[:2] == ["700", "699"]
    page.click(".more button")
    assert page.locator("#rows tbody tr:visible").count() == 500
    page.fill("input", "g150X")
    assert column(page, 2) == ["G150x"]


@pytest.mark.parametrize(
    "address",
    [
        "https://user:SECRET@lab.example/atlas.tsv",
        "https://lab.example/atlas.tsv?token=SECRET",
        "https://lab.example/share/SECRET",
        "https://lab.example/atlas.tsv#SECRET",
    ],
)
def test_methods_give_only_the_server_of_a_private_address(tmp_path, address):
    private = source(url=address, file="SECRET", options='{"member": "SECRET/a.tsv", "min_score": 700}')
    text = written(tmp_path, html_table(pd.DataFrame()), sources=[private]).read_text(encoding="utf-8")
    assert "SECRET" not in text
    assert all(fact in text for fact in ("lab.example", "2026-03-04", "ab" * 32, "min_score: 700"))


def test_methods_link_a_public_release():
    address = read_manifest(None)[0].url
    assert describe_methods(State(sources=(source(url=address),))).sources[0].address == address


@pytest.mark.parametrize(
    ("name", "cause"),
    [("results.csv", "End the name"), ("no/page.html", "no folder"), ("a.html", "a folder")],
)
def test_a_bad_place_is_refused(tmp_path, name, cause):
    (tmp_path / "a.html").mkdir()
    with pytest.raises(InputError, match=cause):
        page_path(tmp_path / name)


def test_a_page_replaces_the_old_one_and_is_as_readable_as_any_file(tmp_path):
    path = tmp_path / "page.html"
    path.write_text("old")
    usual = path.stat().st_mode
    write_page(path, "new")
    assert (list(tmp_path.iterdir()), path.read_text(), path.stat().st_mode) == ([path], "new", usual)
