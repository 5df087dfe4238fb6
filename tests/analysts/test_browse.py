"""Neo4j Browser itself, in headless Chromium."""

from urllib.parse import urlsplit

import pytest
from analysts.oddities import DISEASE
from command_line import run
from headless import is_outside

from lncgraph.cypher.catalogue import library
from lncgraph.errors import UnknownNameError
from lncgraph.graph.browser_look import NODE_LOOKS, example_command


def log_in(tab, url, password):
    """Return the page, and a list that gathers the requests that its content policy blocks."""
    page, blocked = tab.page, []
    page.set_default_timeout(120_000)
    page.on("requestfailed", lambda request: request.failure == "csp" and blocked.append(request.url))
    tab.requests.clear()
    page.goto(url)
    page.get_by_test_id("password").fill(password)
    page.get_by_test_id("connect").click()
    return page, blocked


def drawn(page):
    """Return the colour of each node in the newest frame, by its caption without spaces."""
    nodes = page.get_by_test_id("frame").first.locator("g.node")
    nodes.first.wait_for()
    return dict(
        nodes.evaluate_all(
            """nodes => nodes.map(node => [
                node.textContent.replaceAll(/\\s/g, ""),
                node.querySelector("circle.b-outline").getAttribute("fill")
            ])"""
        )
    )


def assert_nothing_left(tab, blocked):
    assert tab.outside == []
    assert set(filter(is_outside, tab.requests)) <= set(blocked)
    assert tab.page.locator("link[rel=preconnect], link[rel=dns-prefetch]").count() == 0


def test_a_guide_query_draws_captioned_and_coloured_nodes(tab, demo_graph):
    login = demo_graph.browse(open=False).iloc[0]
    assert login["password"] not in login["url"]
    page, blocked = log_in(tab, login["url"], login["password"])
    page.get_by_test_id("rawParamData").wait_for()
    page.locator("#cerna_partners .fa-play-circle-o").click()
    nodes = drawn(page)

    examples = example_values(demo_graph)
    partners = demo_graph.query("cerna_partners", {"lncrna": examples["lncrna"], "limit": examples["limit"]})
    colours = {label: colour for label, (_, colour) in NODE_LOOKS.items()}
    assert nodes == {examples["lncrna"]: colours["LncRNA"]} | dict.fromkeys(
        partners["symbol"], colours["ProteinCoding"]
    )
    for named in library().values():
        assert page.locator(f"#{named.name} pre").text_content() == named.body
    assert_nothing_left(tab, blocked)


def example_values(graph):
    return graph.query(example_command().partition(" => {")[2].removesuffix("}")).to_dict("records")[0]


def test_every_query_answers_with_the_guides_examples_as_with_resolved_names(demo_graph):
    examples = example_values(demo_graph)
    for named in library().values():
        as_in_browser = demo_graph.query(named.body, examples).drop(columns="drawing", errors="ignore")
        resolved = demo_graph.query(named.name, {p.name: examples[p.name] for p in named.parameters})
        assert len(resolved) and as_in_browser.equals(resolved), named.name


def test_your_own_servers_browser_has_an_awkward_neighbourhood_ready(tab, odd_graph, compose_server):
    login = odd_graph.browse(DISEASE, open=False).iloc[0]
    assert urlsplit(login["url"]).port == compose_server.ports.http and login["password"] is None
    page, blocked = log_in(tab, login["url"], compose_server.start().password)
    page.get_by_text("You are connected").first.wait_for()
    page.get_by_test_id("editor-Run").click()
    nodes = page.get_by_test_id("frame").first.locator("g.node")
    nodes.first.wait_for()
    ids = nodes.evaluate_all("nodes => nodes.map(node => node.__data__.propertyMap.id)")
    assert set(odd_graph.query("around_disease", {"disease": DISEASE})["id"]) <= set(ids)
    assert tab.dialogs == []
    assert_nothing_left(tab, blocked)


def test_the_command_says_how_to_log_in(demo_graph, example):
    done = run(demo_graph.home.path, "browse", example.lncrna, "--no-open")
    assert f"password: {demo_graph.connection()['password'][0]}" in done.stdout
    assert "cmd=edit" in done.stdout and f"neighbourhood of {example.lncrna}" in done.stderr


def test_an_unknown_name_is_refused(demo_graph):
    with pytest.raises(UnknownNameError, match="demo liver cancer"):
        demo_graph.browse("demo livr cancer", open=False)
