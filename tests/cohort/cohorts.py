"""Invented cohorts over the demo's genes."""

import numpy as np
import pandas as pd

SYMBOLS = [f"DEMO-LNC{number}" for number in range(1, 9)]


def lncrna(number):
    return f"ENSG0000910{number:04}"


def matrix(samples, seed=0):
    """Return linear values, genes by samples."""
    rng = np.random.default_rng(seed)
    values = rng.lognormal(3, 1, (len(SYMBOLS), len(samples))).round(4)
    return pd.DataFrame(values, index=pd.Index(SYMBOLS, name="gene"), columns=samples)


def barcodes(count):
    return [f"TCGA-ZZ-{9000 + number}" for number in range(count)]


def followed(count=60, seed=0, effects=(1.2, -1.2)):
    """Return expression and follow-up in which the first genes have the given log hazard ratios."""
    rng = np.random.default_rng(seed + 100)
    expression = matrix(barcodes(count), seed)
    risk = np.exp(np.array(effects) @ (np.log2(1 + expression.to_numpy()[: len(effects)]) - 4.4))
    death, leaving = rng.exponential(900 / risk), rng.uniform(300, 3000, count)
    follow_up = {
        "patient": expression.columns,
        "OS.time": np.ceil(np.minimum(death, leaving)).astype(int),
        "OS": (death < leaving).astype(int),
    }
    return expression, pd.DataFrame(follow_up)
