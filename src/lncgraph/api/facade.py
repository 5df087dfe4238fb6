"""The one object of the Python API."""

from lncgraph.api.cohorts import Cohorts
from lncgraph.api.demonstrating import Demonstrating
from lncgraph.api.disease_views import DiseaseViews
from lncgraph.api.querying import Querying
from lncgraph.api.serving import Serving
from lncgraph.api.status import Status


class LncGraph(Demonstrating, DiseaseViews, Querying, Status, Serving, Cohorts):
    """A home's graph. Each command is a method that returns a DataFrame, with notes in `attrs["notes"]`."""
