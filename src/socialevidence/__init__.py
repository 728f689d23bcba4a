"""Exactly Bayesian evidence accumulation on social networks (Karamched et al. 2020).

Section, equation and proposition numbers in this package are that paper's.
"""

from . import paper, theory
from .api import silence, simulate, solve, trace
from .engine.budget import UNRESOLVED, TooLargeError
from .fitting.fitted import FittedModel, compare_fits, fit
from .fitting.likelihood import log_likelihood
from .model.agents import Agent, Mixture
from .model.lattices import TOLERANCE
from .model.networks import Network, clique, line, ring, star
from .model.observations import Observations
from .model.payoffs import Payoffs
from .model.rules import Bayes, Drift, Isolated, Kick, Rule
from .near_bayes import Fit, FitError, NearBayes
from .results.estimate import Estimate
from .results.quantities import QUANTITIES
from .results.sample import Sample
from .results.solution import Solution
from .results.trace import Trace
from .thresholds import BestThreshold, best_threshold
from .undecided import Filter

__version__ = "0.3.1"
__all__ = [
    "QUANTITIES",
    "TOLERANCE",
    "UNRESOLVED",
    "Agent",
    "Bayes",
    "BestThreshold",
    "Drift",
    "Estimate",
    "Filter",
    "Fit",
    "FitError",
    "FittedModel",
    "Isolated",
    "Kick",
    "Mixture",
    "NearBayes",
    "Network",
    "Observations",
    "Payoffs",
    "Rule",
    "Sample",
    "Solution",
    "TooLargeError",
    "Trace",
    "best_threshold",
    "clique",
    "compare_fits",
    "fit",
    "line",
    "log_likelihood",
    "paper",
    "ring",
    "silence",
    "simulate",
    "solve",
    "star",
    "theory",
    "trace",
]
