"""`evaluate coding`."""

import numpy as np
import pandas as pd
from joblib import Parallel, delayed

from lncgraph import progress
from lncgraph.analytics.comparison import BASELINES
from lncgraph.analytics.evaluation import coding
from lncgraph.analytics.expression import tissue_features
from lncgraph.api.evaluation_inputs import EvaluationFeatures, Names, chosen_methods, split_names
from lncgraph.api.protocols.trial import Trial, with_forests
from lncgraph.api.runs import forest_key
from lncgraph.errors import InputError
from lncgraph.fingerprint import fingerprint

_SPLIT_VERSION = 1  # raise it when the splits change, which outdates the cached votes
_FEWEST_IN_PARALLEL = 25  # starting the workers takes longer than a few small forests

Job = tuple[str, str]  # disease and method


def on_coding_genes(trial: Trial, method: Names, atlas: Names, sample: int, leaky: bool) -> pd.DataFrame:
    if sample < 0:
        raise InputError(f"--sample is {sample}. Give a number of diseases, or 0 for all.")
    methods = _methods(method, leaky)
    notes: list[str] = []
    rows, tested, sampled = [], [], False
    for name, features in with_forests(trial.by_atlas(atlas), notes).items():
        diseases = coding.sample_diseases(list(features.modelled_diseases), sample, trial.seed)
        tested.append(f"{len(diseases)} of {len(features.modelled_diseases)} on {name}")
        sampled |= len(diseases) < len(features.modelled_diseases)
        splits = {
            (disease, each): coding.split_genes(
                features.training_genes[disease], disease, trial.seed, leaky=each in coding.LEAKY_METHODS
            )
            for disease in diseases
            for each in methods
        }
        inputs = tissue_features(features.atlas)
        votes = _votes(trial, name, features, inputs, splits)
        scorer = coding.GeneScorer(features.atlas, inputs[:, -1], trial.view.disease_genes, features.ontology)
        for (disease, each), split in splits.items():
            scores = votes[disease, each] if (disease, each) in votes else scorer.scores(each, split, disease)
            rows.append((name, each, disease, len(split.test), coding.tally(scores, split, each)))
    notes.append(f"Diseases with forests of their own that were tested: {', '.join(tested)}.")
    if sampled:
        notes[-1] += " They are a seeded sample; --sample 0 tests all."
    if leaky:
        notes.append(
            "The leaky rows repeat the authors' shuffle, which copies test genes into the training set. "
            "They measure memory: noise has random numbers for expression."
        )
    return trial.report(
        "coding",
        pd.DataFrame(rows, columns=["atlas", "method", "disease", "genes", "tally"]),
        "atlas",
        coding.mean_over_diseases,
        notes,
        size="genes",
        roc=coding.mean_roc,
        within_disease=coding.within_disease,
    )


def _methods(given: Names, leaky: bool) -> list[str]:
    names = [
        name
        for each in split_names(given)
        for name in (coding.GENE_METHODS if each.lower() == "all" else [each])
    ]
    for name in names:
        if name.lower() not in (*coding.GENE_METHODS, *BASELINES):
            raise InputError(
                f'"{name}" is no method for protein-coding genes. '
                f"Choose from {', '.join(coding.GENE_METHODS)}."
            )
    return [*chosen_methods(names, ["dislncrf"]), *(coding.LEAKY_METHODS if leaky else ())]


def _votes(
    trial: Trial,
    atlas: str,
    features: EvaluationFeatures,
    inputs: np.ndarray,
    splits: dict[Job, coding.Split],
) -> dict[Job, np.ndarray]:
    """Return the forests' scores of the test genes, from the cache where they are in it."""
    cache, state = trial.view.cache, trial.view.state
    key = fingerprint(_SPLIT_VERSION, forest_key(state, {**features.settings, "atlas": None}))
    own_key = forest_key(state, features.settings)
    items = {
        job: fingerprint(own_key, job) for job in splits if job[1] in ("dislncrf", *coding.LEAKY_METHODS)
    }
    votes = {job: cache.get("coding-votes", key, item) for job, item in items.items()}
    if missing := [job for job, found in votes.items() if found is None]:
        results = Parallel(n_jobs=-1 if len(missing) >= _FEWEST_IN_PARALLEL else None, return_as="generator")(
            delayed(coding.forest_scores)(
                inputs, splits[disease, method], method, disease, trial.seed, trial.tune
            )
            for disease, method in missing
        )
        tracked = progress.track(results, f"Training forests on {atlas} (sets: {len(missing)})", len(missing))
        for job, scores in zip(missing, tracked, strict=True):
            cache.put("coding-votes", key, scores, items[job])
            votes[job] = scores
    return votes
