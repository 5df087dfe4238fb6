"""What the codes in a follow-up table's event column mean."""

import re

import pandas as pd

from lncgraph.errors import InputError
from lncgraph.loaders.lab.sheets import Sheet, listed, topic

_DEATH = r"dead|deceased|died|death"
_RELAPSE = r"progression|progressed|relapsed?|recurrence|recurred(?:/progressed)?"
_CENSORED = r"alive|living|censor(?:ed)?|disease ?free|no event"
_LEGEND = re.compile(r"(\d) ?[=:] ?([a-z][a-z ]*[a-z])|([a-z]+) ?= ?(\d)")
_SURVIVING = r"cens|alive|living|surviv(?:ed|or|ing)|(?:surv|survival|free)$"  # here 1 may mean either
_FLAGS = {"1": 1.0, "true": 1.0, "0": 0.0, "false": 0.0}
_ANSWERS = {"yes": 1.0, "y": 1.0, "no": 0.0, "n": 0.0}


def codes(sheet: Sheet, column: str) -> pd.Series:
    return _plain(sheet.filled(column))


def read_events(sheet: Sheet, column: str, event_value: str | None, overall: bool, prefix: str) -> pd.Series:
    """Return 1.0 or 0.0 for each line that says. In `overall` survival a relapse is no event."""
    cells = codes(sheet, column)
    found = listed(sorted(cells.unique()))
    if column in sheet.numeric and cells.nunique() > 10:
        raise InputError(f"{sheet}: {column} holds {found}, which are no event codes. Correct {prefix}event.")
    if event_value is not None:
        wanted = _plain(pd.Series(event_value.split(","), dtype="str"))
        if not wanted.isin(cells).all():
            raise InputError(
                f'{sheet}: {column} holds {found}, not "{event_value}". Correct {prefix}event-value.'
            )
        return cells.isin(wanted).astype(float)
    for meanings in _readings(set(cells), column, overall):
        if cells.isin(meanings).all():
            return cells.map(meanings).astype(float)
    raise InputError(
        f"{sheet}: it is unclear which value of {column} means that the event happened. Found: {found}. "
        f"Name it with {prefix}event-value VALUE; every other value then counts as censored."
    )


def _plain(cells: pd.Series) -> pd.Series:
    return cells.str.strip(" .").str.casefold().str.replace(r"^(\d+)[.,]0+$", r"\1", regex=True)


def _readings(found: set[str], header: str, overall: bool) -> list[dict[str, float]]:
    """Return the plain ways to read these codes under this header, the surest first."""
    legend = {(a or d): (b or c) for a, b, c, d in _LEGEND.findall(header.casefold())}
    legend = {code: word for code, word in legend.items() if _ANSWERS.get(word) != float(code)}  # 1=yes
    words = {code: legend.get(code) or re.sub(r"^\d: ?", "", code) for code in found}
    readings = [
        {
            code: float(bool(re.fullmatch(event, word)))
            for code, word in words.items()
            if re.fullmatch(f"{event}|{_CENSORED}", word)
        }
        for event in (f"{_DEATH}|event", *([] if overall else [_RELAPSE]))
    ]
    if legend:  # the other of 0 and 1 may go without saying
        said = readings[0] | readings[-1]
        opposite = {str(1 - int(code)): 1 - value for code, value in said.items() if code in ("0", "1")}
        return [*readings, opposite | said] if len(legend) == 1 else readings
    readings.append({code: float(code[0]) for code in found if re.match("[01]:", code)})  # cBioPortal
    if not re.search(_SURVIVING, topic(header)):
        readings.append(_FLAGS)
        # "Yes" answers a question, and "survival status" asks none.
        if re.search(f"{_DEATH}|{_RELAPSE}|event", topic(header)) and not re.search(
            "free(?!.*event)", topic(header)
        ):
            readings.append(_FLAGS | _ANSWERS)
    return readings
