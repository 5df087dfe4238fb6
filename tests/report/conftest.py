import pytest
from headless import chromium


@pytest.fixture(scope="module")
def tab():
    with chromium() as opened:
        yield opened
