"""What each run depends on, and so when its results are stale."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from lncgraph.analytics.methods import METHODS
from lncgraph.errors import InputError, MissingDataError, UnknownNameError
from lncgraph.fingerprint import fingerprint
from lncgraph.graph import schema
from lncgraph.graph.change import Change, Step
from lncgraph.graph.state import Run, Source, State, as_table, now

Settings = Mapping[str, Any]

CERNA_DEFAULTS: Settings = {"max_q": 0.01, "min_shared": 1, "covered_mirnas": False}
FOREST_DEFAULTS: Settings = {"atlas": None, "tune": False, "random_seed": 0}
CERNA_KINDS = ("genes", "mirnas", "mirna-targets")
FOREST_KINDS = ("genes", "diseases", "disease-genes")
CONTEXT_KINDS = ("go", "go-annotations", "ppi")
_LABEL_KINDS = ("genes", "diseases", "lncrna-diseases")
_CERNA_VERSION = 1


def find_atlas(state: State, name: str | None) -> Source:
    if not state.atlases:
        raise MissingDataError('The graph has no atlas. Load one with "lncgraph load expression FILE".')
    if name is None:
        return state.atlases[0]
    alike = [source for source in state.atlases if source.name.casefold() == name.strip().casefold()]
    if not alike:
        loaded = ", ".join(source.name for source in state.atlases)
        raise UnknownNameError(f'No atlas is called "{name}". Loaded: {loaded}.')
    return alike[0]


def forest_settings(state: State, earlier: Settings, **given: Any) -> Settings:
    """Return the given `atlas`, `tune` and `random_seed`; for each None, the earlier one or the default."""
    kept = dict(earlier)
    if kept.get("atlas") not in [source.name for source in state.atlases]:
        kept.pop("atlas", None)
    settings = {
        **FOREST_DEFAULTS,
        **kept,
        **{name: value for name, value in given.items() if value is not None},
    }
    if settings["atlas"] is not None:
        settings["atlas"] = find_atlas(state, settings["atlas"]).name
    if settings["random_seed"] < 0:
        raise InputError(f"--random-seed is {settings['random_seed']}. Give 0 or more.")
    return settings


def forest_key(state: State, settings: Settings) -> list[object]:
    """Return everything that the forests depend on."""
    atlases = [(s.name, s.content) for s in state.atlases if settings["atlas"] in (None, s.name)][:1]
    version = METHODS["dislncrf"].version
    return [version, state.content(*FOREST_KINDS), atlases, settings["tune"], settings["random_seed"]]


def similarity_key(state: State) -> list[object]:
    """Return everything that the similarities depend on."""
    return [METHODS["dislncpri"].version, cerna_key(state), state.content("genes", *CONTEXT_KINDS)]


def cerna_key(state: State) -> str | None:
    run = current_cerna(state)
    return run.fingerprint if run else None


def run_fingerprint(state: State, method: str, settings: Settings) -> str:
    if method == "cerna":
        return fingerprint(method, _CERNA_VERSION, state.content(*CERNA_KINDS), dict(settings))
    spec = METHODS[method]
    return fingerprint(
        method,
        spec.version,
        state.content(*_LABEL_KINDS, *spec.further_kinds),
        spec.forests and forest_key(state, settings),
        similarity_key(state) if spec.similarities else spec.cerna and cerna_key(state),
    )


def input_kinds(method: str) -> list[str]:
    if method == "cerna":
        return list(CERNA_KINDS)
    spec = METHODS[method]
    kinds = [*_LABEL_KINDS, *spec.further_kinds]
    kinds += [*FOREST_KINDS, "expression"] if spec.forests else []
    kinds += CERNA_KINDS if spec.cerna else ()
    kinds += CONTEXT_KINDS if spec.similarities else ()
    return list(dict.fromkeys(kinds))


def new_run(state: State, method: str, settings: Settings) -> Run:
    sources = state.of_kind(*input_kinds(method))
    if method != "cerna" and not METHODS[method].forests:
        settings = {}
    if "atlas" in settings and state.atlases and "expression" not in METHODS[method].further_kinds:
        atlas = find_atlas(state, settings["atlas"])
        sources = [source for source in sources if source.kind != "expression" or source == atlas]
    digest = run_fingerprint(state, method, settings)
    return Run(
        id=f"{method}-{digest[:12]}",
        method=method,
        settings=json.dumps(dict(settings), sort_keys=True),
        fingerprint=digest,
        inputs=[source.name for source in sources],
        created_at=now(),
        seed=settings.get("random_seed"),
    )


def is_current(state: State, run: Run) -> bool:
    known = run.method == "cerna" or run.method in METHODS
    return known and not run.stale and run.fingerprint == run_fingerprint(state, run.method, run.options)


def can_derive(state: State) -> bool:
    return all(state.of_kind(kind) for kind in CERNA_KINDS)


def current_cerna(state: State) -> Run | None:
    return next((run for run in state.runs if run.method == "cerna" and is_current(state, run)), None)


def last_settings(state: State, method: str, disease: str | None = None) -> Settings:
    """Return the settings of the disease's stored ranking, else those of the method's last whole run."""
    runs = [run for run in state.runs if run.method == method]
    chosen = [run for run in runs if disease in run.diseases] or [run for run in runs if run.complete]
    return chosen[-1].options if chosen else {}


def run_steps(change: Change, state: State) -> list[Step]:
    """Record the runs of the state that a change leads to, and remove the results that it outdates."""
    outdated = [run for run in state.runs if not run.stale and not is_current(state, run)]
    steps = []
    if any(run.method == "cerna" for run in outdated):
        steps.append(change.edges(schema.COMPETES_WITH, {}))
    if ids := [run.id for run in outdated if run.method != "cerna"]:
        steps += [change.edges(edge, {"r.run": ids}) for edge in (schema.PREDICTED_FOR, schema.MANIFESTS_IN)]
        steps.append(change.nodes("Scores", {"n.run": ids}))
    runs = tuple(replace(run, stale=True) if run in outdated else run for run in state.runs)
    return [*steps, change.nodes("Run", {}, as_table(runs))]
