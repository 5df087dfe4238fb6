"""A follow-up table: which column is the time, which the event, and what the event's codes mean."""

import re
from dataclasses import dataclass

import pandas as pd

from lncgraph.errors import InputError
from lncgraph.loaders.headers import key
from lncgraph.loaders.lab.sheets import Sheet, listed

OVERALL = "overall survival"
_ENDPOINTS = {
    OVERALL: r"os|overall",
    "disease-specific survival": r"dss|diseasespecific",
    "progression-free survival": r"pf[is]|progression(?:free)?",
    "disease-free survival": r"df[is]|rfs|(?:disease|relapse|recurrence)free|relapse|recurrence",
    "event-free survival": r"efs|eventfree",
}
_TIME_WORDS = r"time|days?|months?|years?|weeks?|duration|followup"
_EVENT_WORDS = (
    r"event|stat(?:us|e)?|ind(?:icator)?|vital|dead|death|died|deceased|cens(?:or|ored|oring)?|alive|survived"
)
_ANY_WORD = "|".join(
    [
        *_ENDPOINTS.values(),
        _TIME_WORDS,
        _EVENT_WORDS,
        r"survival|surv|fu|to|in|at|last|ch1|x(?=os|event|time)",
    ]
)
_FOLLOW_UP = re.compile(rf"(?:{_ANY_WORD})+")
_INVERTED = r"cens|alive|survived|^surv(?:ival)?$"  # under such a header, 1 may mean either
_DAYS_TO_DEATH, _DAYS_TO_CONTACT = r"(?:demographic)?daystodeath", r"(?:diagnoses)?daystolastfollowup"

_PLAIN_EVENT = r"(?:\d: ?)?(?:dead|deceased|died|death|event|progression|relapsed?|recurred(?:/progressed)?)"
_PLAIN_CENSORED = r"(?:\d: ?)?(?:alive|living|censor(?:ed)?|disease ?free|no event)"
_FLAGS = dict.fromkeys(("1", "true", "yes", "y"), True) | dict.fromkeys(("0", "false", "no", "n"), False)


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
        found = re.search(r"day|week|month|year", key(self.time))
        return f"{found[0]}s" if found else None


def is_follow_up(header: str) -> bool:
    return bool(_FOLLOW_UP.fullmatch(key(header)))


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
    time, event = time and sheet.column(time), event and sheet.column(event)
    candidates = [column for column in sheet.headers if is_follow_up(column) and column not in (time, event)]
    times = [column for column in candidates if _could_be_time(sheet, column)]
    events = [column for column in candidates if column not in times and _could_be_event(sheet, column)]
    endpoints = {_endpoint(column) for column in times}
    endpoint = (
        _endpoint(time or "") or _endpoint(event or "") or (endpoints.pop() if len(endpoints) == 1 else None)
    )

    # The GDC splits the time between two columns: one for the dead, and one for the living.
    split = [*sheet.named(_DAYS_TO_DEATH)[:1], *sheet.named(_DAYS_TO_CONTACT)[:1]]
    is_split = len(split) == 2 and not time and not any(_endpoint(column) == OVERALL for column in times)
    if not is_split:
        time = time or _choose(sheet, times, endpoint, "time", prefix)
        if not _could_be_time(sheet, time):
            raise InputError(
                f"{sheet}: {time} holds {listed(sheet.filled(time).unique(), 4) or 'nothing'}, which are no "
                f"follow-up times. Name the time with {prefix}time and the event with {prefix}event."
            )
    event = event or _choose(sheet, events, endpoint, "event", prefix)
    happened = _events(sheet, event, event_value, prefix)
    if time:
        lengths = _times(sheet, [time])[time]
    else:
        days = _times(sheet, split)
        lengths, time = days[split[0]].where(happened == 1, days[split[1]]), " or ".join(split)
    return FollowUp(sheet, pd.DataFrame({"time": lengths, "event": happened}), time, event)


def _times(sheet: Sheet, columns: list[str]) -> pd.DataFrame:
    """Among whole days, 1.776 is a thousand and more in much of the world."""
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
    text = key(header).removeprefix("x")
    found = (
        name
        for name, words in _ENDPOINTS.items()
        if re.match(rf"(?:{_TIME_WORDS}|to|event|status)*(?:{words})", text)
    )
    return next(found, None) if is_follow_up(header) else None


def _could_be_time(sheet: Sheet, column: str) -> bool:
    coded = set(_codes(sheet, column)) <= set("0123")
    return column in sheet.numeric and (not coded or bool(re.search(_TIME_WORDS, key(column))))


def _could_be_event(sheet: Sheet, column: str) -> bool:
    fewest = 1 if column in sheet.numeric else 2  # in GEO's tables, `status` is the release date
    return fewest <= _codes(sheet, column).nunique() <= 4 and not re.search(_TIME_WORDS, key(column))


def _choose(sheet: Sheet, columns: list[str], endpoint: str | None, role: str, prefix: str) -> str:
    """Return the one column of this endpoint. One that names none can stand for overall survival."""
    endpoint = endpoint or OVERALL
    fitting = [column for column in columns if _endpoint(column) == endpoint]
    if not fitting and endpoint == OVERALL:
        fitting = [column for column in columns if _endpoint(column) is None]
    if fitting and all(sheet.cells[column].equals(sheet.cells[fitting[0]]) for column in fitting):
        return fitting[0]
    raise InputError(
        f"{sheet}: it is unclear which column is the {role}. Found: {listed(fitting or sheet.headers, 20)}. "
        f"Name the time with {prefix}time COLUMN and the event with {prefix}event COLUMN."
    )


def _codes(sheet: Sheet, column: str) -> pd.Series:
    return _plain(sheet.filled(column))


def _plain(cells: pd.Series) -> pd.Series:
    return cells.str.strip(" .").str.casefold().str.replace(r"^(\d+)[.,]0+$", r"\1", regex=True)


def _events(sheet: Sheet, column: str, event_value: str | None, prefix: str) -> pd.Series:
    codes = _codes(sheet, column)
    found = listed(sorted(codes.unique()))
    if column in sheet.numeric and codes.nunique() > 10:
        raise InputError(f"{sheet}: {column} holds {found}, which are no event codes. Correct {prefix}event.")
    if event_value is not None:
        wanted = _plain(pd.Series(event_value.split(","), dtype="str"))
        if not wanted.isin(codes).all():
            raise InputError(
                f'{sheet}: {column} holds {found}, not "{event_value}". Correct {prefix}event-value.'
            )
        return codes.isin(wanted).astype(float)
    happened = codes.str.fullmatch(_PLAIN_EVENT)
    if (happened | codes.str.fullmatch(_PLAIN_CENSORED)).all():
        return happened.astype(float)
    if codes.isin(_FLAGS).all() and not re.search(_INVERTED, key(column)):
        return codes.map(_FLAGS).astype(float)
    raise InputError(
        f"{sheet}: it is unclear which value of {column} means that the event happened. Found: {found}. "
        f"Name it with {prefix}event-value VALUE; every other value then counts as censored."
    )
