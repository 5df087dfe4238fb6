"""A lab's own cohort: differential expression and survival. The graph supplies names and gets nothing."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import pandas as pd

from lncgraph.api.session import Session
from lncgraph.errors import InputError

if TYPE_CHECKING:
    from lncgraph.api.cohort_analysis import Naming
    from lncgraph.loaders.lab.scale import Scale
    from lncgraph.loaders.lab.sheets import Tabular


class Cohorts(Session):
    def cohort_differential(
        self,
        expression: "Tabular",
        *,
        samples: "Tabular | None" = None,
        case: str | None = None,
        control: str | None = None,
        paired: bool = False,
        correction: Literal["bh", "bonferroni"] = "bh",
        scale: "Scale" = "auto",
        columns: Mapping[str, str] | None = None,
        html: str | Path | None = None,
    ) -> pd.DataFrame:
        """Compare two groups of samples by t-test, gene by gene, the most significant first.

        Tables are files or DataFrames. Without `samples`, the groups are the tumours and the normal samples
        that the names show. `columns` may name the `gene`, `sample`, `group` and `patient` columns.
        `html` is a report to write. `attrs["dropped"]` lists each sample that was left out, and why.
        """
        from lncgraph.api.cohort_analysis import differential
        from lncgraph.loaders.lab.cohort import Cohort

        cohort = Cohort(expression, samples, scale, columns or {})
        return differential(cohort, self._naming(), case, control, paired, correction, html)

    def cohort_survival(
        self,
        expression: "Tabular",
        followup: "Tabular | None" = None,
        *,
        genes: "Tabular | Sequence[str] | None" = None,
        top: int | None = None,
        time: str | None = None,
        event: str | None = None,
        event_value: str | None = None,
        samples: "Tabular | None" = None,
        scale: "Scale" = "auto",
        columns: Mapping[str, str] | None = None,
        validate: "tuple[Tabular, Tabular] | None" = None,
        validate_time: str | None = None,
        validate_event: str | None = None,
        validate_event_value: str | None = None,
        validate_samples: "Tabular | None" = None,
        validate_scale: "Scale" = "auto",
        plot: str | Path | None = None,
        html: str | Path | None = None,
    ) -> pd.DataFrame:
        """Test genes for survival by Cox regression and a median-split log-rank test.

        `genes` are names, a list in a file, or a ranking, of which `top` (20; 0 for all) are taken. Without
        them every lncRNA is tested. Without `followup`, the expression table holds the time and the event.
        `validate` is a second cohort's expression and follow-up. `plot` is a picture of the Kaplan-Meier
        curves to write. `columns` may name the `gene`, `sample`, `patient` and `type` columns.
        `html` is a report to write. `attrs["dropped"]` lists each sample that was left out, and why.
        """
        from lncgraph.api.cohort_analysis import survival
        from lncgraph.loaders.lab.cohort import Cohort

        first = Cohort(expression, samples, scale, columns or {}, followup, time, event, event_value)
        follow_up_options = (validate_time, validate_event, validate_event_value)
        second = None
        if validate:
            second = Cohort(
                validate[0], validate_samples, validate_scale, {}, validate[1], *follow_up_options
            )
        elif any(follow_up_options) or validate_samples is not None or validate_scale != "auto":
            raise InputError("The --validate-… options are about a second cohort. Name it with --validate.")
        return survival(first, second, self._naming(), genes, top, plot, html)

    def _naming(self) -> "Naming":
        from lncgraph.api.cohort_analysis import Naming

        if not self.never_started:
            with self.reading(allow_empty=True) as view:
                if view.state.of_kind("genes"):
                    return Naming(view.gene_names, view.genes["symbol"], view.state)
        return Naming(None, pd.Series(dtype="str"))
