"""The demo: a generated example, built in a home of its own."""

import os
import shlex
import subprocess

import pandas as pd

from lncgraph.api.building import Building
from lncgraph.api.ranking import Ranking
from lncgraph.api.results import with_notes
from lncgraph.api.serving import DEMO_HOME
from lncgraph.api.session import LOCAL_ONLY

DEMO_SIZE = 300


class Demonstrating(Building, Ranking):
    def demo(self, *, size: int = DEMO_SIZE, random_seed: int = 0) -> pd.DataFrame:
        """Build an invented example of `size` lncRNAs in the home's `demo` folder, and return a ranking.

        `planted` marks the lncRNAs that the generator hid for the methods to find.
        """
        from lncgraph.demo import generate

        home = self.home.folder(DEMO_HOME)
        (home / LOCAL_ONLY).touch()
        example = generate(home / "example", size, random_seed)
        with type(self)(home) as demo:
            demo.build(example.manifest, prune=True)
            ranking = demo.rank(example.disease, top=10)
        planted = example.planted[example.planted["disease"] == ranking.attrs["disease"]]
        ranking["planted"] = ranking["id"].isin(planted["lncrna"])
        commands = [
            ["rank", example.disease, "--unstudied"],
            ["explain", ranking["symbol"].iloc[0], example.disease],
            ["diseases", example.lncrna],
            ["browse", example.disease],
            ["evaluate", "timesplit"],
            ["stop"],
        ]
        quote = subprocess.list2cmdline if os.name == "nt" else shlex.join
        lines = "".join(f"\n  {quote(['lncgraph', *words, '--home', str(home)])}" for words in commands)
        return with_notes(
            ranking, [f"All names are invented; `planted` marks the hidden answers. Try next:{lines}"]
        )
