"""The forests are the same however they are spread."""

import numpy as np
import pytest
from joblib import parallel_config

from lncgraph.api.cluster import spread_over
from lncgraph.api.features import GraphFeatures
from lncgraph.errors import InputError
from lncgraph.graph.cache import Cache


@pytest.fixture
def trains_the_stored_forests(demo_graph, monkeypatch, tmp_path):
    def check():
        with demo_graph.reading() as view:
            features = GraphFeatures(view)
            stored = features.forests(features.modelled_diseases)
            monkeypatch.setattr(view, "cache", Cache(tmp_path))
            fresh = features.forests(stored)
        return all(np.array_equal(fresh[d].scores, stored[d].scores, equal_nan=True) for d in stored)

    return check


def test_the_number_of_cores_changes_no_score(trains_the_stored_forests):
    with parallel_config(n_jobs=3):
        assert trains_the_stored_forests()


def test_a_dask_cluster_does_the_work_and_changes_no_score(trains_the_stored_forests):
    distributed = pytest.importorskip("distributed")
    loopback = {
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
        "worker_dashboard_address": "127.0.0.1:0",
    }
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster:
        with spread_over(cluster.scheduler_address):
            assert trains_the_stored_forests()
        assert cluster.scheduler.n_tasks >= 2


def test_a_bad_scheduler_address_is_named():
    pytest.importorskip("distributed")
    with pytest.raises(InputError, match="No Dask scheduler"), spread_over("nonsense://127.0.0.1"):
        pass
