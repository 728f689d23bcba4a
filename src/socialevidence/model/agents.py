"""Agents: their observations, thresholds and biases, known to others or private."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from .checks import distribution, finite, nats, whole
from .observations import Diffusion, Observations

MIN_THRESHOLD = 1e-6  # nats; well clear of the tolerance within which a threshold is reached
MAX_THRESHOLD = 300.0  # nats; beyond it one vector cannot hold both states' probabilities
MAX_TYPES = 1000  # each has a vector to step, and a finer spread changes nothing that shows
MAX_DELAY = 10**6  # steps; each is a place in the queue of choices that have yet to show


@dataclass(frozen=True)
class Agent:
    """An agent that chooses H- once its belief is at most `lower`, and H+ at `upper` or more.

    Thresholds are in nats; for k steps of the lattice, pass ``k * observations.step``. One of them
    may be infinite, given a deadline. The belief starts at `bias`, which others know.

    A choice shows `nondecision` after the threshold is reached: a fixed time, or one drawn evenly
    from ``(least, most)``. That is in whole steps, ends included, unless the agent is a diffusion.
    """

    observations: Observations
    lower: float
    upper: float
    bias: float = 0.0
    nondecision: float | tuple[float, float] = field(default=0, hash=False)

    def __post_init__(self) -> None:
        if not isinstance(self.observations, Observations):
            raise ValueError(f"observations must be an Observations, not {self.observations!r}")
        step = self.observations.step * self.observations.exact
        object.__setattr__(self, "bias", nats("bias", self.bias, step))
        for name, sign, word in (("lower", -1, "negative"), ("upper", 1, "positive")):
            given = getattr(self, name)
            never = isinstance(given, float | np.floating) and given == sign * math.inf
            value = float(given) if never else nats(name, given, step)
            if not never and not _in_range(sign * value):
                raise ValueError(
                    f"{name} must be {word}, from {MIN_THRESHOLD:g} to {MAX_THRESHOLD:g} nats "
                    f"in size or infinite, not {given!r}"
                )
            if not never and not _in_range(sign * (value - self.bias)):
                raise ValueError(
                    f"bias must lie between the thresholds, within {MAX_THRESHOLD:g} nats of each, "
                    f"but bias={self.bias!r} and {name}={given!r}"
                )
            object.__setattr__(self, name, value)
        if math.isinf(self.lower) and math.isinf(self.upper):
            raise ValueError("only one threshold may be infinite, but lower=-inf and upper=inf")
        stepped = not isinstance(self.observations, Diffusion)
        object.__setattr__(self, "nondecision", _nondecision(self.nondecision, stepped))

    def __repr__(self) -> str:
        names = ["observations", "lower", "upper", "bias"] + ["nondecision"] * any(self.delays)
        return f"Agent({', '.join(f'{name}={getattr(self, name)!r}' for name in names)})"

    @property
    def delays(self) -> tuple[float, float]:
        """The least and the most time from reaching a threshold until the choice shows."""
        given = self.nondecision
        return given if isinstance(given, tuple) else (given, given)

    @property
    def types(self) -> tuple["Agent", ...]:
        """As for a `Mixture`, of one type."""
        return (self,)

    @property
    def shares(self) -> tuple[float, ...]:
        return (1.0,)

    @property
    def symmetric(self) -> bool:
        """Whether exchanging H+ and H- leaves the agent as it is (Definition 4.2)."""
        return is_symmetric(self)


def _nondecision(given: Any, stepped: bool) -> float | tuple[float, float]:
    def delay(value: object) -> float:
        if stepped:
            return whole("nondecision, which counts steps here,", value, 0, MAX_DELAY)
        if (time := finite("nondecision", value)) < 0:
            raise ValueError(f"nondecision must not be negative, but it is {given!r}")
        return time

    if isinstance(given, str | dict | set) or not np.iterable(given):
        return delay(given)
    ends = [delay(end) for end in given]
    if len(ends) != 2 or ends[0] > ends[1]:
        raise ValueError(f"nondecision must be a number or (least, most), not {given!r}")
    return ends[0], ends[1]


def _in_range(distance: float) -> bool:
    return MIN_THRESHOLD <= distance <= MAX_THRESHOLD + MIN_THRESHOLD


@dataclass(frozen=True, init=False)
class Mixture:
    """An agent whose type is private: it is drawn once from `types`, and others know only the
    `shares`, which are equal by default. It stands wherever an `Agent` does.

    `lower` and `upper` are the types' mean thresholds, which is all that a watcher can go by.
    """

    types: tuple[Agent, ...]
    shares: tuple[float, ...]

    def __init__(self, types: Iterable[Agent], shares: Iterable[float] | None = None) -> None:
        listed = tuple(types) if np.iterable(types) else ()
        if not listed or not all(isinstance(agent, Agent) for agent in listed):
            raise ValueError(f"types must be a list of Agents, not {types!r}")
        count = whole("the number of types", len(listed), 1, MAX_TYPES)
        chances = distribution("shares", [1 / count] * count if shares is None else shares)
        if len(chances) != count:
            raise ValueError(f"there are {count} types, but shares={list(chances)!r}")
        object.__setattr__(self, "types", listed)
        object.__setattr__(self, "shares", tuple(x / math.fsum(chances) for x in chances))

    @classmethod
    def binned(cls, agent: Callable[[float], Agent], spread: Any, bins: int = 20) -> "Mixture":
        """Equally likely types ``agent(x)``, at the medians of `bins` slices of a distribution.

        >>> Mixture.binned(lambda x: Agent(walk, -x, x), scipy.stats.uniform(1, 2), bins=50)

        `spread` is a scipy distribution, a ``statistics.NormalDist``, or a quantile function.
        """
        names = (name for name in ("ppf", "icdf", "inv_cdf") if hasattr(spread, name))
        quantile = getattr(spread, next(names, "__call__"), None)
        if quantile is None or not callable(agent):
            raise ValueError(f"binned needs a function and a distribution: {agent!r}, {spread!r}")
        bins = whole("bins", bins, 1, MAX_TYPES)
        types = []
        for x in (float(quantile((i + 0.5) / bins)) for i in range(bins)):
            try:
                types.append(agent(x))
            except ValueError as error:
                raise ValueError(f"in the bin at {x:.6g}: {error}") from error
        return cls(types)

    def _mean(self, thresholds: list[float]) -> float:
        shares = np.where(np.isfinite(thresholds), self.shares, 0)
        if len(set(thresholds)) == 1 or not shares.any():
            return max(thresholds, key=abs)
        return float(np.average(np.where(shares, thresholds, 0), weights=shares))

    @cached_property
    def lower(self) -> float:
        return self._mean([agent.lower for agent in self.types])

    @cached_property
    def upper(self) -> float:
        return self._mean([agent.upper for agent in self.types])

    @property
    def symmetric(self) -> bool:
        """Whether exchanging H+ and H- only exchanges equally likely types."""
        return is_symmetric(self)


Kind = Agent | Mixture  # what stands at a place in a network


def is_symmetric(kind: Kind) -> bool:
    if not all(agent.observations.symmetric for agent in kind.types):
        return False
    sides = [
        (
            (repr(x.observations), x.delays, share),
            round(x.bias - x.lower, 13),
            round(x.upper - x.bias, 13),
        )
        for x, share in zip(kind.types, kind.shares, strict=True)
    ]
    return sorted(sides) == sorted((rest, up, down) for rest, down, up in sides)
