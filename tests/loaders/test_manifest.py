import re
import subprocess
import sys

import pytest

from lncgraph.errors import InputError
from lncgraph.loaders.kinds import KINDS
from lncgraph.loaders.manifest import default_manifest_text, read_manifest
from lncgraph.loaders.records import SourceSpec

SOURCE = '[[source]]\nkind = "ppi"\nname = "Net"\npath = "net.tsv"\n'


def manifest(tmp_path, text):
    path = tmp_path / "sources.toml"
    path.write_text(text, encoding="utf-8")
    return read_manifest(path)


def test_paths_are_relative_to_the_manifest_and_options_stand_either_way(tmp_path):
    text = "\ufeff" + SOURCE + "mapping = 'in\\map.csv'\nmin_score = 0.5\nlicense = 'CC0'\n"
    text += 'columns = { a = "x", b = 2 }\noptions = { sheet = "Up" }\n'
    assert manifest(tmp_path, text) == [
        SourceSpec(
            "ppi",
            "Net",
            tmp_path / "net.tsv",
            licence="CC0",
            columns={"a": "x", "b": "2"},
            mapping=tmp_path / "in" / "map.csv",
            options={"min_score": 0.5, "sheet": "Up"},
        )
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "lists no sources"),
        ("source = 3", "lists no sources"),
        ("kind = ", "not valid TOML"),
        (SOURCE.replace("source", "sources"), 'Did you mean "source"'),
        (SOURCE + SOURCE, 'two sources called "Net"'),
        (SOURCE + "pth = 'x'", 'source 1: there is no key "pth". Did you mean "path"'),
        (SOURCE.replace("ppi", "network"), 'no kind "network"'),
        (SOURCE.replace('name = "Net"', ""), "has no name"),
        (SOURCE.replace('path = "net.tsv"', ""), "needs a path or a url"),
        (SOURCE.replace('"net.tsv"', "3"), "path must be text"),
        (SOURCE + "url = 'file:///x'", "must start with https"),
        (SOURCE + "sha256 = 'abc'", "64 hexadecimal"),
        (SOURCE + "columns = 'a'", "must be a table"),
        (SOURCE + "strong = true", 'ppi has no option "strong"'),
        (SOURCE + "samples = 'x'", "only an expression source"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        manifest(tmp_path, text)


def test_a_missing_manifest_is_named(tmp_path):
    with pytest.raises(InputError, match=r"absent\.toml cannot be read"):
        read_manifest(tmp_path / "absent.toml")


def test_the_default_set_has_what_each_kind_requires_and_states_licences():
    specs = read_manifest(None)
    assert {spec.kind for spec in specs} == KINDS.keys() - {"mirna-names"}
    assert all(spec.url and spec.licence for spec in specs)


def test_the_default_manifests_further_sources_can_be_switched_on(tmp_path):
    text = re.sub(r"(?m)^# (?=\[\[|\w+ = )", "", default_manifest_text())
    assert len(manifest(tmp_path, text)) > len(read_manifest(None))


def test_manifests_and_the_cache_need_no_heavy_library():
    code = "import sys, lncgraph.loaders.manifest, lncgraph.loaders.download; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"requests", "python_calamine", "lncgraph.loaders.parse"} & set(modules.split())
