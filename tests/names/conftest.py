import pytest
from names.invented import WORLD, catalog_of


@pytest.fixture(scope="session")
def catalog():
    return catalog_of(WORLD)
