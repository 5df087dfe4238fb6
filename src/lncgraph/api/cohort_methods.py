"""The methods sections of the cohort reports."""

from pathlib import Path

from lncgraph.analytics.survival import ALPHA
from lncgraph.api.cohort_notes import CORRECTIONS
from lncgraph.graph.state import State
from lncgraph.loaders.lab.cohort import Cohort
from lncgraph.report.methods_text import Methods, describe_methods

_VALUES = "Expression was analysed on the log2 scale, and the probes of one gene were averaged."


def differential_methods(state: State | None, cohort: Cohort, paired: bool, correction: str) -> Methods:
    test = "a paired t-test" if paired else "Welch's t-test"
    sentences = [
        _VALUES,
        f"The groups were compared gene by gene with {test} (two-sided), "
        f"and p-values were adjusted over the tested genes by the {CORRECTIONS[correction]} method.",
    ]
    return _methods(state, sentences, {"Expression": cohort.expression, "Sample sheet": cohort.samples})


def survival_methods(state: State | None, first: Cohort, second: Cohort | None, genes: object) -> Methods:
    sentences = [
        _VALUES,
        "Each patient with a positive follow-up time gave one sample: a tumour, where types were known.",
        "Each gene was tested by univariate Cox regression on its expression (Efron's method for ties, Wald "
        "test), and p-values were adjusted over the tested genes by the Benjamini-Hochberg method.",
        "Patients were split at the median and compared by Kaplan-Meier curves and the log-rank test.",
    ]
    files = {"Genes": genes, "Expression": first.expression, "Follow-up": first.follow_up}
    if second:
        sentences.append(
            f"A gene with p < {ALPHA} was taken to hold if its effect had the same direction in the second "
            f"cohort, with p < {ALPHA} there after Benjamini-Hochberg adjustment over such genes."
        )
        files |= {"Validation expression": second.expression, "Validation follow-up": second.follow_up}
    return _methods(state, sentences, files)


def _methods(state: State | None, sentences: list[str], files: dict[str, object]) -> Methods:
    settings = {role: Path(file).name for role, file in files.items() if isinstance(file, Path | str)}
    if state is None:
        return Methods(" ".join(sentences), settings, [])
    return describe_methods(state, sentences, settings, kinds=("genes", "gene-names"))
