"""Closed forms for the paper's walk. They share no code with the solvers, and so test them.

`p` and `q` are the probabilities of an observation for and against H+. Thresholds are in nats.
"""

import math


def steps_to(threshold: float, p: float, q: float) -> int:
    """The fewest observations that reach a threshold: the paper's gamma, rounded up."""
    return max(math.ceil(round(abs(threshold) / math.log(p / q), 7)), 1)


def decision_worth(threshold: float, p: float, q: float) -> float:
    """What a lone agent's decision at this threshold is worth (Proposition 4.1)."""
    return math.copysign(steps_to(threshold, p, q) * math.log(p / q), threshold)


def lone_accuracy(p: float, q: float, lower: float, upper: float, state: int = 1) -> float:
    """A lone agent's probability of choosing correctly: the gambler's ruin."""
    wrong, right = (lower, upper) if state == 1 else (upper, lower)
    behind, ahead = (abs(decision_worth(threshold, p, q)) for threshold in (wrong, right))
    return math.expm1(-behind) / math.expm1(-behind - ahead)


def lone_mean_time(p: float, q: float, lower: float, upper: float, state: int = 1) -> float:
    """A lone agent's mean decision time, by Wald's identity."""
    wrong, right = (lower, upper) if state == 1 else (upper, lower)
    correct = lone_accuracy(p, q, lower, upper, state)
    return (correct * steps_to(right, p, q) - (1 - correct) * steps_to(wrong, p, q)) / (p - q)


def silence_worth(p: float, q: float, time: int) -> float:
    """Soc_t of section 4, for thresholds one step below and two steps above the start."""
    s, mean, odds = 1 - p - q, math.sqrt(p * q), math.sqrt(p / q)
    ratio = ((s - mean) / (s + mean)) ** time
    return math.log((1 + ratio + odds * (1 - ratio)) / (1 + ratio + (1 - ratio) / odds))


def silence_limit(p: float, q: float, lower: float, upper: float) -> float:
    """The limit of a lone agent's Soc_t when s > 0: midway between its lattice thresholds."""
    return (decision_worth(lower, p, q) + decision_worth(upper, p, q)) / 2


def uncoupled_pair_limit(p: float, q: float, lower: float) -> float:
    """P(two lone agents are both correct) under H+, as the upper threshold grows without end."""
    return float((1 - (q / p) ** steps_to(lower, p, q)) ** 2)


def large_clique_error(p: float, q: float, threshold: float) -> float:
    """The fraction of a clique that is wrong as N grows without end, q^gamma (section 8)."""
    return float(q ** steps_to(threshold, p, q))


def appendix_c_jump(threshold: float, leaning: float, r_plus: float, zeta: float) -> float:
    """Approximation (C.6) to the worth of the second agent's decision on a line.

    `leaning` is P(its private sum lies in [0, threshold) | H+), `r_plus` that event's worth,
    and `zeta` the probability that it decides then without being pushed over by the first.
    """
    unprompted = zeta * (1 + math.exp(-threshold))
    return threshold + math.log((leaning + unprompted) / (leaning * math.exp(-r_plus) + unprompted))
