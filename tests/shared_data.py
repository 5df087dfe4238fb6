"""Where the real data sets are, for the tests that read them in place."""

import os
from pathlib import Path

import pytest

DATA = Path(os.environ.get("LNCGRAPH_TEST_DATA", Path(__file__).parents[2] / "shared" / "data"))


def real_file(relative):
    """Return a real data file, or skip the test where the data is absent."""
    if not DATA.is_dir():
        pytest.skip("the real data sets are absent: set LNCGRAPH_TEST_DATA to their folder")
    return DATA / relative
