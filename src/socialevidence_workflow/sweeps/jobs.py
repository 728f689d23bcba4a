"""What a sweep's points are expected to cost."""

import math
from dataclasses import replace

import socialevidence as se
from socialevidence.engine.time_step import choose_dt
from socialevidence.model.agents import MAX_THRESHOLD, Kind
from socialevidence.model.lattices import wald_steps

from .point import Point, rule_of

_SAMPLED = {"simulate": 1, "best_threshold": 25}  # about how many samples a point takes
_THREAD_SECONDS = 2  # of sampling, that are worth a thread
_MOST_STEPS = 1e8  # where an agent's mean is unknown or infinite


def mean_steps(kind: Kind) -> float:
    """Roughly a lone agent's mean number of observations under H+."""
    total = 0.0
    for x, share in zip(kind.types, kind.shares, strict=True):
        gaps = x.lower - x.bias, min(x.upper - x.bias, MAX_THRESHOLD)
        total += share * wald_steps(x.observations.drift, x.observations.step, *gaps)
    return total


def seconds(point: Point, network: se.Network) -> float:
    """A rough cost. It decides only where jobs are cut, which changes no result."""
    dt, kinds = network.dt, list(network.kinds)
    if network.continuous:
        dt = choose_dt(network, rule_of(point), point["deadline"])
        agents = (x for kind in kinds for x in kind.types)
        kinds = [replace(x, observations=x.observations.in_steps_of(dt)) for x in agents]
    steps = max(map(mean_steps, kinds))
    steps = min(steps, (point["deadline"] or math.inf) / (dt or 1), _MOST_STEPS)
    spans = ((x.upper - x.lower, x.observations.step) for kind in kinds for x in kind.types)
    width = sum(int(min(nats, 2 * MAX_THRESHOLD) / step) + 1 for nats, step in spans)
    if point["method"] not in _SAMPLED:
        return 0.002 + 1e-9 * steps * (300 + width) * min(network.size, 1000) ** 0.5 * 20
    if point["rule"] == "nearbayes":  # mostly the fit
        return _SAMPLED[point["method"]] * (1 + 0.04 * network.size)
    # Few trials of a clique go on for long after the first decision, and fewer in a large one.
    per_step = 0.005 / network.size**0.5 if network.is_clique else 0.005 * network.size
    if network.is_clique:  # each type has a filter, and unlike types decide one by one
        types = max(len(kind.types) for kind in network.kinds)
        per_step *= types ** (0.5 if point["rule"] == "kick" else 1.5)
    if dt and network.is_clique and point["rule"] == "drift":  # its filter moves in every step
        per_step = 0.05
    elif dt and not network.is_clique:  # between decisions, a diffusion's agents take long strides
        steps **= 0.6
    trials = _SAMPLED[point["method"]] * (point["trials"] or 20_000) * _passes(point)
    return 0.002 + 1e-6 * trials * (0.3 + steps * per_step)


def _passes(point: Point) -> int:
    """A sample replays its trials for each rank, and for other figures that it does not tally."""
    if point["method"] != "simulate":
        return 1
    asked, given = point["quantities"], point["arguments"]
    by_type, by_time = any(x.startswith("type_") for x in asked), "p_decide" in asked
    return 1 + by_type + by_time + len(given.get("k", ())) + ("q" in given) + ("payoffs" in given)


def threads_for(points: list[Point], costs: list[float]) -> int:
    """One, but for a long sampled point: it cannot be split between jobs, and its trials can."""
    sampled = [cost for x, cost in zip(points, costs, strict=True) if x["method"] in _SAMPLED]
    return max(1, math.ceil(max(sampled, default=0) / _THREAD_SECONDS))
