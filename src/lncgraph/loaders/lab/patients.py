"""A survival cohort: one tumour sample for each patient with usable follow-up."""

import numpy as np
import pandas as pd

from lncgraph.errors import InputError
from lncgraph.loaders.lab.followup import FollowUp
from lncgraph.loaders.lab.samples import Roster, SampleIndex
from lncgraph.loaders.lab.sheets import counted


def join_outcomes(roster: Roster, follow_up: FollowUp, index: SampleIndex) -> pd.DataFrame:
    """Return `time` and `event` for the samples to analyse, and drop the others from the roster."""
    links = index.links(roster.samples)
    roster.samples = index.annotated(roster.samples, links)
    roster.keep_tumours()
    roster.drop(~roster.samples.index.to_series().isin(links["sample"]), "not in the follow-up table")

    links = links.join(roster.samples["patient"], on="sample", how="inner").join(
        follow_up.outcomes, on="line"
    )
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
