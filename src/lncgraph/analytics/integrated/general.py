"""The signals that hold for any disease: a lncRNA's resemblance to the studied ones, and its own record."""

import numpy as np
import pandas as pd

from lncgraph.analytics.integrated.literature import Literature, papers
from lncgraph.analytics.integrated.traits import EXPRESSION, MIRNAS, STRUCTURE

_MIN_STUDIED = 20  # with fewer studied lncRNAs, or fewer others, the traits get fixed weights
_FIXED_WEIGHTS = {(EXPRESSION, "highest"): 0.6, (STRUCTURE, "exons"): 0.5, (MIRNAS, "mirnas"): 0.3}
_PENALTY = 50


def standardised(traits: pd.DataFrame) -> pd.DataFrame:
    """A trait that was not measured counts as average, so it moves no score."""
    spread = traits.std()
    return ((traits - traits.mean()) / spread).loc[:, spread > 1e-9].clip(-5, 5).fillna(0)


def promise(traits: pd.DataFrame, literature: Literature) -> pd.DataFrame:
    """Return how much each lncRNA resembles the studied ones, as log-odds by kind of evidence."""
    from sklearn.linear_model import LogisticRegression

    diseases = literature.spread(literature.listed.sum(axis=0))
    studied = diseases > 0
    if min(studied.sum(), (~studied).sum()) < _MIN_STUDIED or traits.empty:
        weights = np.array([_FIXED_WEIGHTS.get(trait, 0.0) for trait in traits.columns])
    else:
        model = LogisticRegression(C=1 / _PENALTY, solver="newton-cholesky")
        weights = model.fit(traits.to_numpy(), studied, np.sqrt(np.maximum(diseases, 1))).coef_[0]
    kinds = traits.columns.get_level_values(0)
    by_kind = {kind: traits.to_numpy()[:, kinds == kind] @ weights[kinds == kind] for kind in kinds.unique()}
    return pd.DataFrame(by_kind, index=traits.index)


def record(literature: Literature) -> dict[str, np.ndarray]:
    """Return what has been published on each lncRNA. A paper on several is shared out among them."""
    rows = pd.DataFrame({"lncrna": literature.rows, "paper": papers(literature.associations)})
    rows = rows.drop_duplicates()
    share = 1 / rows.groupby("paper")["lncrna"].transform("size")
    lateness = rows["paper"].where(rows["paper"] >= 0).rank(pct=True).fillna(0.5)
    diseases = literature.listed.sum(axis=0)
    signals = {
        "studied": np.ones(len(diseases)),
        "diseases": np.log(diseases),
        "papers": np.log1p(np.bincount(rows["lncrna"], share)),
        "recent_papers": np.log1p(np.bincount(rows["lncrna"], share * lateness**2)),
    }
    return {name: literature.spread(values.astype(float)) for name, values in signals.items()}
