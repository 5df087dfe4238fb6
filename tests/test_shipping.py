"""The wheel holds the whole program."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_wheel_holds_every_file_of_the_package_and_runs_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", tmp_path, ROOT]
    subprocess.run(build, check=True, timeout=600)
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        shipped = {name for name in archive.namelist() if ".dist-info/" not in name}
    files = (file for file in (ROOT / "src" / "lncgraph").rglob("*") if file.is_file())
    wanted = {file.relative_to(ROOT / "src").as_posix() for file in files if "__pycache__" not in file.parts}
    assert shipped == wanted
    assert {Path(name).suffix for name in shipped} >= {
        ".cypher",
        ".tsv",
        ".toml",
        ".html",
        ".css",
        ".js",
        ".sha256",
    }

    installed = tmp_path / "a folder with spaces"
    shutil.unpack_archive(wheel, installed, "zip")
    script = "import lncgraph; print(lncgraph.__file__, lncgraph.connect('home').query()['name'].tolist())"
    said = subprocess.check_output([sys.executable, "-c", script], cwd=installed, text=True, timeout=120)
    assert installed.name in said and "shortest_path" in said
