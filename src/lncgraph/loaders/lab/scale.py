"""Whether a matrix holds raw counts, linear values or logarithms."""

from typing import Literal

import numpy as np
import pandas as pd

from lncgraph.errors import InputError
from lncgraph.loaders.lab.sheets import listed

Scale = Literal["auto", "linear", "log"]
_LARGEST_LOG = 30  # 2³⁰ is beyond any count or intensity
_FEW_STRAYS = 5
_MANY_GENES = 2000  # among so many, some linear value would pass _LARGEST_LOG


def to_log(values: pd.DataFrame, scale: Scale, source: str, option: str) -> tuple[pd.DataFrame, bool]:
    """Return log₂ values, and whether they had to be logged. `option` is the one that states the scale."""
    cells = values.to_numpy()
    cells = cells[~np.isnan(cells)]
    if not len(cells):
        raise InputError(f"{source} has no values for the samples to analyse.")
    if np.isinf(cells).any():
        raise InputError(f"{source} holds infinite values, as log(0) is. Use log2(1 + x), or no logarithm.")
    if scale == "auto":
        scale = _recognise(values, cells, source, option)
    if scale == "log":
        return values, False
    if cells.min() < 0:
        raise InputError(
            f"{source} holds negative values, so it cannot be logged. If it is, give {option} log."
        )
    return pd.DataFrame(np.log2(1 + values)), True


def _recognise(values: pd.DataFrame, cells: np.ndarray, source: str, option: str) -> Scale:
    lowest, highest = cells.min(), cells.max()
    if lowest >= 0 and (
        _are_counts(cells, 0, 0.6) or (highest <= _LARGEST_LOG and _are_counts(2**cells - 1, 0.02, 0.95))
    ):
        raise InputError(
            f"{source} seems to hold raw read counts, or their logarithms, which depend on read depth. "
            "Test counts with DESeq2 and give its table to `rank --candidates`, or normalise them first "
            f"(DESeq2's vst, or TPM). If these are normalised values, give {option} linear or {option} log."
        )
    if highest > _LARGEST_LOG:
        if lowest >= 0:
            _refuse_logs_with_strays(values, source, option)
            return "linear"
    elif lowest < 0 or len(values) >= _MANY_GENES or _shaped_like_logs(values, cells):
        return "log"
    raise InputError(
        f"{source} has values from {lowest:.3g} to {highest:.3g}, which could be logarithms or not. "
        f"Give {option} linear for values such as TPM or FPKM, or {option} log if they are logged already."
    )


def _refuse_logs_with_strays(values: pd.DataFrame, source: str, option: str) -> None:
    """One row of something else, such as the patients' weight, must not get logarithms logged again."""
    large = (values > _LARGEST_LOG).any(axis=1)
    if large.sum() <= min(_FEW_STRAYS, len(values) / 4):
        rest = values[~large.to_numpy()]
        if _shaped_like_logs(rest, rest.stack().dropna().to_numpy()):
            raise InputError(
                f"{source} looks logged, but passes {_LARGEST_LOG} in {listed(values.index[large])}. "
                f"Remove what is no gene, or give {option} log or {option} linear."
            )


def _are_counts(cells: np.ndarray, rounding: float, share: float) -> bool:
    """Large values are often rounded anyway, so the small ones decide. RSEM's counts are mostly whole."""
    small = cells[(cells > 0) & (cells < 100)]
    telling = small if len(small) else cells
    return (np.abs(telling - telling.round()) <= rounding * (telling > 0.5)).mean() > share


def _shaped_like_logs(values: pd.DataFrame, cells: np.ndarray) -> bool:
    """Linear values have a long right tail in every gene; logs lose it in the well-expressed genes."""
    typical = np.median(cells)
    if typical >= 4:
        return True
    expressed = values.iloc[np.argsort(-values.median(axis=1).to_numpy())[: max(3, len(values) // 10)]]
    telling = typical >= 1 or (values.shape[0] >= 100 and values.shape[1] >= 50)
    return telling and not (expressed.skew(axis=1) >= 0.8).mean() > 0.5
