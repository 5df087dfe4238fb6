"""The one object of the Python API."""

from lncgraph.api.backups import Backups
from lncgraph.api.benchmarking import Benchmarking
from lncgraph.api.browsing import Browsing
from lncgraph.api.cohorts import Cohorts
from lncgraph.api.demonstrating import Demonstrating
from lncgraph.api.disease_views import DiseaseViews
from lncgraph.api.explaining import Explaining
from lncgraph.api.exporting import Exporting
from lncgraph.api.querying import Querying
from lncgraph.api.serving import Serving
from lncgraph.api.status import Status


class LncGraph(
    Demonstrating,
    DiseaseViews,
    Explaining,
    Browsing,
    Exporting,
    Querying,
    Benchmarking,
    Cohorts,
    Status,
    Serving,
    Backups,
):
    """A home's graph. Each command is a method that returns a DataFrame, with notes in `attrs["notes"]`."""
