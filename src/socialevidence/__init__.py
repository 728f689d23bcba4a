"""Exactly Bayesian evidence accumulation on social networks (Karamched et al. 2020).

Section, equation and proposition numbers in this package are that paper's.
"""

from . import theory
from .agents import Agent
from .api import silence, simulate, solve, trace
from .budget import TooLargeError
from .filters import Filter
from .networks import Network, clique, line, ring, star
from .observations import Observations
from .results.estimate import Estimate
from .results.sample import Sample
from .results.solution import Solution
from .results.trace import Trace
from .rules import Bayes, Isolated, Kick, Rule

__all__ = [
    "Agent",
    "Bayes",
    "Estimate",
    "Filter",
    "Isolated",
    "Kick",
    "Network",
    "Observations",
    "Rule",
    "Sample",
    "Solution",
    "TooLargeError",
    "Trace",
    "clique",
    "line",
    "ring",
    "silence",
    "simulate",
    "solve",
    "star",
    "theory",
    "trace",
]
