"""A survival cohort: one tumour sample for each patient with usable follow-up."""

import numpy as np
import pandas as pd

from lncgraph.errors import InputError
from lncgraph.loaders.lab.followup import FollowUp
from lncgraph.loaders.lab.samples import Roster, SampleIndex
from lncgraph.loaders.lab.sheets import counted


def join_outcomes(roster: Roster, follow_up: FollowUp, index: SampleIndex, prefix: str) -> pd.DataFrame:
    """Return `time` and `event` for the samples to analyse, and drop the others from the roster."""
    links = index.links(roster.samples)
    roster.samples = index.annotated(roster.samples, links)
    roster.keep_tumours()
    roster.drop(~roster.samples.index.to_series().isin(links["sample"]), "not in the follow-up table")

    links = links.join(roster.samples["patient"], on="sample", how="inner").join(
        follow_up.outcomes, on="line"
    )
    _check_both_kinds_have_times(links, follow_up, prefix)
    outcomes = links[["patient", "time", "event"]].replace(np.inf, np.nan).dropna().drop_duplicates()
    conflicting = outcomes["patient"][outcomes["patient"].duplicated()]
    roster.drop(roster.samples["patient"].isin(conflicting), "the patient's follow-up rows disagree")
    outcomes = outcomes.drop_duplicates("patient").set_index("patient")
    roster.drop(~roster.samples["patient"].isin(outcomes.index), "no time or no event status")
    roster.drop(roster.samples["patient"].map(outcomes["time"]) <= 0, "a time of zero or less")
    by_name = roster.samples.sort_values("key", kind="stable")
    roster.drop(by_name["patient"].duplicated(), "another sample of the same patient")

    outcomes = (
        roster.samples[["patient"]].join(outcomes, on="patient")[["time", "event"]].astype({"event": bool})
    )
    if len(outcomes) < 2 or not outcomes["event"].any():
        dropped = "".join(f" Dropped: {len(names):,} ({why})." for why, names in roster.dropped.items())
        raise InputError(
            f"{follow_up.sheet} leaves {counted(len(outcomes), 'patient')} and "
            f"{counted(outcomes['event'].sum(), 'event')} to analyse, with {follow_up.time} as the time and "
            f"{follow_up.event} as the event.{dropped} Check that these are the right columns."
        )
    return outcomes


def _check_both_kinds_have_times(rows: pd.DataFrame, follow_up: FollowUp, prefix: str) -> None:
    """A column such as days_to_death would leave only the dead, and every estimate would be biased."""
    timed = rows.groupby(["event", "patient"])["time"].count().gt(0).groupby("event").mean()
    if timed.max() - timed.min() > 0.5:
        raise InputError(
            f"{follow_up.sheet}: {follow_up.time} is empty for {1 - timed.min():.0%} of the patients "
            f"{'with' if timed.idxmin() else 'without'} an event, which would bias the result. "
            f"If it is in two columns, give {prefix}time A,B: A for those with an event, B for the others."
        )
