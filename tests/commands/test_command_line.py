"""The commands, run as a user runs them."""

import csv
import io
import json
import shlex
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from command_line import refusal, run, table
from hypothesis import given
from hypothesis import strategies as st

from lncgraph.report.text_tables import write_json, write_tsv


@pytest.fixture
def home(demo_graph):
    return demo_graph.home.path


def test_the_demo_ignores_neo4j_uri_and_its_suggestions_work(tmp_path, monkeypatch):
    monkeypatch.setenv("NEO4J_URI", "not a server")
    home = tmp_path / "a home with spaces, é"
    try:
        done = run(home, "demo")
        assert done.returncode == 0, done.stderr
        assert pd.read_csv(io.StringIO(done.stdout), sep="\t")["planted"].sum() >= 3
        suggestions = [
            shlex.split(line) for line in done.stderr.splitlines() if line.startswith("  lncgraph ")
        ]
        assert len(suggestions) >= 4
        for words in suggestions:
            if words[1] not in ("stop", "browse"):
                followed = subprocess.run([sys.executable, "-m", *words], capture_output=True, text=True)
                assert followed.returncode == 0 and followed.stdout, followed.stderr
    finally:
        stopped = table(home, "stop")
    assert stopped["server"].tolist() == ["stopped"]


def test_the_formats_hold_the_same_ranking(home, example):
    piped = table(home, "rank", example.disease.upper())
    assert len(piped) == 20
    assert {"rank", "id", "symbol", "score", "known", "evidence"} <= set(piped.columns)
    rows = json.loads(run(home, "rank", example.disease, "--format", "json").stdout)
    pd.testing.assert_frame_equal(pd.DataFrame(rows), piped)
    lines = run(home, "rank", example.disease, "--format", "table").stdout.splitlines()
    assert [line.split()[1] for line in lines[2:]] == piped["id"].tolist()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["rank", "demo livr cancer"], 'Did you mean "demo liver cancer"'),
        (["diseases", "DEMO-LMC12"], "DEMO-LNC12"),
        (["diseases", "DEMO-PC1"], "protein-coding"),
        (["rank", "cancer", "--method", "forest"], "dislncrf"),
        (["load", "ppi", "nowhere.tsv"], "nowhere.tsv does not exist"),
        (["load", "proteins", "nowhere.tsv"], "not a kind of source"),
        (["build", "nowhere.toml"], "nowhere.toml"),
        (["query", "MATCH (n RETURN n"], "cannot run this query"),
        (["query", "CREATE (:Note)"], "--write"),
    ],
)
def test_a_mistake_gets_one_message(home, words, cause):
    message = refusal(home, *words)
    assert message.startswith("Error: ") and cause in message


def test_an_empty_home_says_what_to_do_and_starts_nothing(tmp_path):
    assert "lncgraph build" in refusal(tmp_path, "rank", "cancer")
    assert table(tmp_path, "status").empty
    assert table(tmp_path, "stop")["server"].tolist() == ["was not running"]
    assert not (tmp_path / "neo4j").exists()


def test_rank_loads_no_heavy_library(home, example):
    done = run(home, "rank", example.disease, environment={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "pandas" in imported
    assert not imported & {"sklearn", "scipy", "numba", "matplotlib", "statsmodels", "requests", "jgo"}


@given(st.text(min_size=1))
def test_no_tsv_cell_is_a_formula(text):
    for cell in (text, f"={text}", f"@{text}", f"+x{text}", f"-x{text}"):
        stream = io.StringIO(newline="")
        write_tsv(pd.DataFrame({"=head": [cell], "n": [-1.5]}), stream)
        header, row = csv.reader(io.StringIO(stream.getvalue(), newline=""), delimiter="\t")
        assert header[0] == "'=head" and row[1] == "-1.5"
        plain = cell.replace("\r", " ")
        assert row[0] == f"'{plain}" or (cell is text and row[0] == plain)


def test_json_has_nulls_and_keeps_small_numbers():
    stream = io.StringIO()
    write_json(pd.DataFrame({"p": [1e-300, np.nan], "n": pd.array([1, None]), "list": [[1], []]}), stream)
    assert json.loads(stream.getvalue()) == [
        {"p": 1e-300, "n": 1, "list": [1]},
        {"p": None, "n": None, "list": []},
    ]


def test_piped_output_is_utf8_whatever_the_code_page(demo_graph):
    done = run(
        demo_graph.home.path, "query", "RETURN 'α' AS letter", environment={"PYTHONIOENCODING": "cp1252"}
    )
    assert done.stdout.split() == ["letter", "α"]
