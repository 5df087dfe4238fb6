"""Runs lncgraph as a user does."""

import io
import os
import subprocess
import sys

import pandas as pd


def command(home, *words):
    return [sys.executable, "-m", "lncgraph", *map(str, words), "--home", str(home)]


def run(home, *words, environment=None):
    done = subprocess.run(
        command(home, *words),
        capture_output=True,
        text=True,
        timeout=600,
        env=os.environ | (environment or {}),
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


def table(home, *words, environment=None):
    done = run(home, *words, environment=environment)
    assert done.returncode == 0, done.stderr
    return pd.read_csv(io.StringIO(done.stdout), sep="\t")


def refusal(home, *words, environment=None):
    done = run(home, *words, environment=environment)
    assert done.returncode != 0, done.stdout
    return done.stderr
