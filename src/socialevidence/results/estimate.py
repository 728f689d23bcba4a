"""Sampled numbers, with their errors."""

import math
from dataclasses import dataclass

import numpy as np

from ..jit import Array

Z = 1.959963984540054  # a 95% interval, in standard errors


@dataclass(frozen=True)
class Estimate:
    """A sample mean, its standard error, and a 95% interval from `low` to `high`."""

    value: float
    stderr: float
    low: float
    high: float

    @classmethod
    def of_mean(cls, mean: float, variance: float, trials: int) -> "Estimate":
        """From the trials' variance about their own mean. One trial says nothing of the error."""
        stderr = math.sqrt(variance / (trials - 1)) if trials > 1 else math.inf
        return cls(mean, stderr, max(mean - Z * stderr, 0), mean + Z * stderr)

    @classmethod
    def of_share(cls, mean: float, variance: float, trials: int) -> "Estimate":
        """For a value between 0 and 1: Wilson's interval, which keeps a width at 0 and at 1.

        If all trials agree, the standard error is what one dissenting trial would make it.
        """
        stderr = math.sqrt(variance / (trials - 1)) if variance > 0 else 1 / trials
        pull = Z**2 / trials
        centre = (mean + pull / 2) / (1 + pull)
        half = math.sqrt(pull * variance + pull**2 / 4) / (1 + pull)
        return cls(mean, stderr, min(max(centre - half, 0), mean), max(min(centre + half, 1), mean))

    def __float__(self) -> float:
        return self.value

    def __repr__(self) -> str:
        return f"{self.value:.6g} ± {self.stderr:.2g}"


class Moments:
    """Running means and variances of many quantities, in fixed memory (Chan's update)."""

    def __init__(self, quantities: int) -> None:
        self.trials = 0
        self.mean, self._squares = np.zeros(quantities), np.zeros(quantities)

    def add(self, values: Array) -> None:
        """Take in `values[quantity, trial]`."""
        new = values.shape[1]
        mean = values.sum(axis=1) / new
        deviations, shift = values - mean[:, None], mean - self.mean
        share = new / (self.trials + new)
        self._squares += np.einsum("ij,ij->i", deviations, deviations)
        self._squares += shift**2 * (self.trials * share)
        self.mean += shift * share
        self.trials += new

    def estimate(self, quantity: int, is_share: bool) -> Estimate:
        make = Estimate.of_share if is_share else Estimate.of_mean
        variance = float(self._squares[quantity]) / self.trials
        return make(float(self.mean[quantity]), variance, self.trials)
