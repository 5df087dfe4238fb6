"""What the manual shows works, and its links lead somewhere."""

import re
import runpy
import shlex
from pathlib import Path

import pytest
import typer
from command_line import run

import lncgraph
from lncgraph.cli.app import app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


def test_the_python_example_and_the_tutorial_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("example.py").write_text(*blocks("docs/commands.md", "python"), encoding="utf-8")
    try:
        names = runpy.run_path("example.py")
        assert f"{names['best']} ranks" in capsys.readouterr().out
        assert len(names["partners"]) == len(names["mine"]) == 3

        Path("candidate.html").unlink()
        for line in re.findall(r"^lncgraph (.*)", "".join(blocks("docs/tutorial.md", "sh")), re.MULTILINE):
            words = shlex.split(line.replace("BEST", names["best"]).replace("browse", "browse --no-open"))
            done = run("my-graph/demo", *words)
            assert done.returncode == 0 and done.stdout, done.stderr
        assert names["best"] in Path("candidate.html").read_text(encoding="utf-8")
    finally:
        lncgraph.connect("my-graph").stop()


def test_ci_runs_the_readmes_test_command():
    [command] = [
        line for block in blocks("README.md", "sh") for line in block.splitlines() if "pytest" in line
    ]
    assert command in (ROOT / ".ci" / "run").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_options_exist(page):
    text = page.read_text(encoding="utf-8")
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]
    for line in re.findall(r"^lncgraph ([a-z]+ .*)", "".join(blocks(page, r"\w*")), re.MULTILINE):
        command, words = typer.main.get_command(app), line.split()
        while hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        options = {
            name for parameter in command.params for name in (*parameter.opts, *parameter.secondary_opts)
        }
        assert {word for word in words if word.startswith("--")} <= options, line
