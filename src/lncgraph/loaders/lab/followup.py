"""A follow-up table: which column is the time, and which the event."""

import re
from dataclasses import dataclass

import pandas as pd

from lncgraph.errors import InputError
from lncgraph.loaders.lab.events import codes, read_events
from lncgraph.loaders.lab.sheets import Sheet, listed, topic

OVERALL = "overall survival"
_ENDPOINTS = {
    OVERALL: r"os|overall",
    "disease-specific survival": r"dss|diseasespecific",
    "progression-free survival": r"pf[is]|progression(?:free)?",
    "disease-free survival": r"df[is]|rfs|(?:disease|relapse|recurrence)free|relapse|recurrence",
    "event-free survival": r"efs|eventfree",
}
_UNITS = r"day|week|month|year"
_TIME_WORDS = r"time|days?|months?|years?|weeks?|duration|followup"
_EVENT_WORDS = (
    r"event|stat(?:us|e)?|ind(?:icator)?|vital|dead|death|died|deceased|cens(?:or|ored|oring)?|alive|survived"
)
_ANY_WORD = "|".join(
    [
        *_ENDPOINTS.values(),
        _TIME_WORDS,
        _EVENT_WORDS,
        r"survival|surv|fu|to|in|at|last|x(?=os|event|time)",
    ]
)
_FOLLOW_UP = re.compile(rf"(?:{_ANY_WORD})+")
_DAYS_TO_DEATH = r"daystodeath|deathdaysto"
_DAYS_TO_CONTACT = r"daystolast(?:followup|contact)|lastcontactdaysto"
_CALENDAR_YEAR = r"(?:19[5-9]|20[0-4])\d"


@dataclass(frozen=True)
class FollowUp:
    sheet: Sheet
    outcomes: pd.DataFrame  # `time` and `event` (1.0 or 0.0), by line; missing where the sheet does not say
    time: str  # the columns' names
    event: str

    @property
    def endpoint(self) -> str | None:
        return _endpoint(self.time) or _endpoint(self.event)

    @property
    def unit(self) -> str | None:
        found = re.search(_UNITS, topic(self.time))
        return f"{found[0]}s" if found else None


def is_follow_up(header: str) -> bool:
    return bool(_FOLLOW_UP.fullmatch(topic(header)))


def upright(sheet: Sheet) -> Sheet:
    """Return the table with its patients in rows."""
    first = next(iter(sheet.headers))
    if (
        not any(map(is_follow_up, sheet.headers))
        and sum(map(is_follow_up, sheet.filled(first).unique())) >= 2
    ):
        return sheet.turned(first)
    return sheet


def read_follow_up(
    sheet: Sheet, time: str | None, event: str | None, event_value: str | None, prefix: str = "--"
) -> FollowUp:
    """Read the named columns, or else those of overall survival. `prefix` starts the options' names."""
    split = _split_time(sheet, time)
    time, event = None if split or not time else sheet.column(time), event and sheet.column(event)
    candidates = [column for column in sheet.headers if is_follow_up(column) and column not in (time, event)]
    times = [column for column in candidates if _could_be_time(sheet, column)]
    events = [column for column in candidates if column not in times and _could_be_event(sheet, column)]
    overall_wanted = _endpoint(event or "") in (None, OVERALL)
    if not (split or time) and overall_wanted and OVERALL not in map(_endpoint, times):
        gdc = [*sheet.named(_DAYS_TO_DEATH)[:1], *sheet.named(_DAYS_TO_CONTACT)[:1]]
        split = gdc if len(gdc) == 2 else []
    endpoints = set() if split else {_endpoint(column) for column in times}
    endpoint = (
        _endpoint(time or "") or _endpoint(event or "") or (endpoints.pop() if len(endpoints) == 1 else None)
    )

    columns = split or [time or _choose(sheet, times, endpoint, "time", prefix)]
    if not split and not _could_be_time(sheet, columns[0]):
        raise InputError(
            f"{sheet}: {columns[0]} holds {listed(sheet.filled(columns[0]).unique(), 4) or 'nothing'}, "
            f"which are no follow-up times. Name the time with {prefix}time and the event with {prefix}event."
        )
    event = event or _choose(sheet, events, endpoint, "event", prefix)
    happened = read_events(sheet, event, event_value, endpoint == OVERALL, prefix).reindex(sheet.cells.index)
    lengths = _times(sheet, columns)
    outcomes = pd.DataFrame(
        {"time": lengths[columns[0]].where(happened == 1, lengths[columns[-1]]), "event": happened}
    )
    return FollowUp(sheet, outcomes, " or ".join(columns), event)


def _split_time(sheet: Sheet, time: str | None) -> list[str]:
    """Return the columns of `--time A,B`: one for those with an event, and one for the others."""
    if time and not sheet.find(time) and time.count(",") == 1:
        return list(dict.fromkeys(sheet.column(name) for name in time.split(",")))
    return []


def _times(sheet: Sheet, columns: list[str]) -> pd.DataFrame:
    """Refuse times that cannot be compared: in mixed units, or with 1.776 for 1776 days."""
    for column in sheet.named(rf"(?:os|survival|{_TIME_WORDS})*units?"):
        units = codes(sheet, column).str.extract(f"({_UNITS})")[0].dropna().unique()
        if len(units) > 1:
            raise InputError(f"{sheet}: {column} mixes {listed(units)}. Give all the times in one unit.")
    for column in columns:
        cells = sheet.filled(column)
        grouped, whole = cells.str.fullmatch(r"[1-9]\d?\.\d{3}"), cells.str.fullmatch(r"\d{1,3}")
        if grouped.any() and (grouped | whole).all() and (cells[whole].str.len() == 3).any():
            raise InputError(
                f'{sheet}, line {grouped.idxmax()}: "{cells[grouped].iloc[0]}" in column {column} may have a '
                "thousands point, as the other times are whole numbers. Write it without the point."
            )
    return sheet.numbers(columns)


def _endpoint(header: str) -> str | None:
    text = topic(header).removeprefix("x")
    found = (
        name
        for name, words in _ENDPOINTS.items()
        if re.match(rf"(?:{_TIME_WORDS}|to|event|status)*(?:{words})", text)
    )
    return next(found, None) if is_follow_up(header) else None


def _could_be_time(sheet: Sheet, column: str) -> bool:
    cells = codes(sheet, column)
    if cells.str.fullmatch(_CALENDAR_YEAR).all():
        return False
    coded = set(cells) <= set("0123")
    return column in sheet.numeric and (not coded or bool(re.search(_TIME_WORDS, topic(column))))


def _could_be_event(sheet: Sheet, column: str) -> bool:
    fewest = 1 if column in sheet.numeric else 2  # in GEO's tables, `status` is the release date
    return fewest <= codes(sheet, column).nunique() <= 4 and not re.search(_TIME_WORDS, topic(column))


def _choose(sheet: Sheet, columns: list[str], endpoint: str | None, role: str, prefix: str) -> str:
    """Return the one column of this endpoint. One that names none can stand for overall survival."""
    endpoint = endpoint or OVERALL
    fitting = [column for column in columns if _endpoint(column) == endpoint]
    if not fitting and endpoint == OVERALL:
        fitting = [column for column in columns if _endpoint(column) is None]
    if fitting and all(_say_the_same(sheet, fitting[0], column) for column in fitting[1:]):
        return fitting[0]
    raise InputError(
        f"{sheet}: it is unclear which column is the {role}. Found: {listed(fitting or sheet.headers, 20)}. "
        f"Name the time with {prefix}time COLUMN and the event with {prefix}event COLUMN."
    )


def _say_the_same(sheet: Sheet, first: str, second: str) -> bool:
    """Copies do, and so does one time in two units."""
    if sheet.cells[first].equals(sheet.cells[second]):
        return True
    if not all(re.search(_UNITS, topic(column)) for column in (first, second)):
        return False
    times = sheet.numbers([first, second])
    return times.isna().nunique(axis=1).max() == 1 and times.corr().to_numpy()[0, 1] > 0.9999
