"""Small strategies and pools that several test modules use."""

import json
from importlib.resources import files

import jsonschema
import numpy as np
import pandas as pd


def unlabelled(y):
    return np.flatnonzero(np.isnan(y))


def leftmost(X, y, candidates=None, batch_size=1):
    offered = unlabelled(y) if candidates is None else np.asarray(candidates)
    return offered[np.argsort(X[offered, 0], kind="stable")[:batch_size]]


def line(size, labelled=0):
    """Evenly spaced points, the last `labelled` of them labelled with both classes."""
    X, y = np.arange(size, dtype=float).reshape(-1, 1) / size, np.full(size, np.nan)
    y[size - labelled :] = np.arange(labelled) % 2
    return X, y


def run_snippet(failure):
    """The exception with which a failure's snippet ends, or None."""
    try:
        exec(failure.snippet, {})
    except Exception as error:
        return error
    return None


def validate(document, name):
    schema = files("learnlaws.report").joinpath(f"schemas/{name}-1.json").read_text("utf-8")
    jsonschema.validate(document, json.loads(schema))


def mixed(size=120, seed=0):
    """A frame with a gap, a category and a date, whose target follows from `x` and `town`."""
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "x": rng.normal(size=size),
            "town": pd.Categorical(rng.choice(["Oslo", "Rome"], size)),
            "gappy": np.where(rng.random(size) < 0.1, np.nan, rng.random(size)),
            "seen": pd.Timestamp("2024-01-01") + pd.to_timedelta(rng.integers(99, size=size), "D"),
        }
    )
    return frame.assign(kind=np.where(frame["x"] + (frame["town"] == "Oslo") > 0.5, "big", "small"))
