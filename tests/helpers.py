"""Shared by the tests."""

import json
import math
from pathlib import Path

import socialevidence as se

ROOT = Path(__file__).parents[1]
REFERENCE = ROOT / "data" / "reference"
E7 = (math.e / 7, 1 / 7)
SIGMAS = 4.5  # a false alarm among 1,000 comparisons has a chance under 1%


def walker(p, q, lower, upper):
    """Thresholds in steps."""
    walk = se.Observations.walk(p, q)
    return se.Agent(walk, lower * walk.step, upper * walk.step)


def reference(name):
    return json.loads((REFERENCE / f"{name}.json").read_text())


def assert_near(estimate, expected, stderr=0.0):
    """Within sampling error, read from the interval so that rare events are judged fairly."""
    error = max(estimate.stderr, (estimate.high - estimate.low) / 3.92)
    assert abs(estimate.value - expected) <= SIGMAS * math.hypot(error, stderr) + 1e-7, (
        f"{estimate} against {expected}"
    )


def assert_sample_matches(sample, exact):
    for name in ("p_all_correct", "p_agree", "fraction_correct"):
        assert_near(getattr(sample, name), getattr(exact, name))
    for name in ("mean_first_time", "mean_last_time", "mean_agent_time"):
        estimate = getattr(sample, name)  # a time may vary in too few trials to show an error
        assert_near(estimate, getattr(exact, name), stderr=estimate.value / sample.trials)
    for label in (exact.network.labels[0], exact.network.labels[-1]):
        assert_near(sample.p_correct[label], exact.p_correct[label])
