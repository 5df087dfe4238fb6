"""Spreads per-disease work, which runs through joblib, over an existing Dask cluster."""

from collections.abc import Iterator
from contextlib import contextmanager

from lncgraph.errors import InputError


@contextmanager
def spread_over(scheduler: str | None) -> Iterator[None]:
    if scheduler is None:
        yield
        return
    from joblib import parallel_config

    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            '--scheduler needs Dask. In the lncgraph folder, run: pip install ".[dask]"'
        ) from None
    try:
        client = Client(scheduler, timeout=10)
    except (OSError, ValueError, TypeError) as error:
        raise InputError(f"No Dask scheduler answers at {scheduler}: {error}") from None
    with client:
        if not client.nthreads():
            raise InputError(f"The Dask cluster at {scheduler} has no workers.")
        with parallel_config(backend="dask", n_jobs=-1):
            yield
