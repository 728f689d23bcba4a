import math

import numpy as np
import pyddm
import pytest
from scipy.stats import norm

import socialevidence as se

OFF_LATTICE = ([0.5, 0.3, 0.2], [0.15, 0.35, 0.5])


def test_a_shared_lattice_is_found():
    observations = se.Observations([4 / 5, 1 / 5], [0.1, 0.9], step=0.01)
    assert not observations.exact
    observations = se.Observations([24 / 31, 7 / 31, 0], [3 / 31, 28 / 31, 0])  # worths 3 and -2
    assert observations.exact and observations.step == pytest.approx(math.log(2))
    assert observations.lowest == -2
    assert observations.plus == pytest.approx([7 / 31, 0, 0, 0, 0, 24 / 31])


def test_splitting_keeps_both_states_and_is_announced():
    with pytest.warns(UserWarning, match="share no lattice"):
        observations = se.Observations(*OFF_LATTICE)
    moves = observations.lowest + np.arange(observations.plus.size)
    assert (observations.plus.sum(), observations.minus.sum()) == pytest.approx((1, 1), abs=1e-14)
    tilted = observations.plus * np.exp(-moves * observations.step)
    assert observations.minus == pytest.approx(tilted, abs=1e-13)


def unrounded(f_plus, f_minus, lower, upper):
    """Accuracy and mean time with no lattice: the state is the count of each outcome."""
    worths, alive, correct, time = np.log(np.divide(f_plus, f_minus)), {(0, 0, 0): 1.0}, 0, 0
    while sum(alive.values()) > 1e-9:
        time += sum(alive.values())
        later = {}
        for counts, chance in alive.items():
            for i, f in enumerate(f_plus):
                new = tuple(n + (j == i) for j, n in enumerate(counts))
                belief = float(np.dot(new, worths))
                correct += chance * f * (belief >= upper)
                if lower < belief < upper:
                    later[new] = later.get(new, 0) + chance * f
        alive = later
    return correct, time


def test_finer_lattices_converge():
    # Convergence is uneven, since a sum just short of a threshold needs a lattice finer than
    # the gap. One such sum lies 0.0002 from 2.5.
    truths = {x: unrounded(*OFF_LATTICE, *x) for x in ((-1, 1.5), (-2, 2), (-2, 2.5))}
    worst = []
    for step in (0.1, 0.02, 0.003, 0.00013):
        solved = {x: se.solve(se.Agent(se.Observations(*OFF_LATTICE, step), *x)) for x in truths}
        ratios = [np.divide([s.p_correct[0], s.mean_time[0]], truths[x]) for x, s in solved.items()]
        worst.append(np.abs(np.array(ratios) - 1).max())
    assert worst == sorted(worst, reverse=True) and worst[-1] < worst[0] / 100


def test_many_outcomes_on_a_network():
    edges = np.r_[-np.inf, np.linspace(-3, 3, 25), np.inf]
    observations = se.Observations(*(np.diff(norm.cdf(edges, mean)) for mean in (0.3, -0.3)), 0.05)
    for network in (
        se.line(2, se.Agent(observations, -1, 2)),
        se.clique(2, se.Agent(observations, -1, 2)),
    ):
        sample, exact = se.simulate(network, 50_000, seed=1), se.solve(network)
        assert (
            abs(sample.mean_time[1].value - exact.mean_time[1]) < 4.5 * sample.mean_time[1].stderr
        )


def test_small_steps_approach_drift_diffusion():
    drift, bound, errors = 0.8, 1.0, []
    for points in (5, 20):
        dx = bound / points
        dt = dx**2 / 3  # with s = 2/3 the walk's kurtosis is a Gaussian's
        p, q = (math.exp(sign * drift * dx - drift**2 * dt / 2) / 6 for sign in (1, -1))
        walk = se.Observations.walk(p, q)
        law = se.solve(se.Agent(walk, -points * walk.step, points * walk.step)).time_distribution(
            0, 1
        )
        model = pyddm.gddm(drift=drift, noise=1, bound=bound, mixture_coef=0, dt=dt, T_dur=3)
        density = model.solve_analytical().pdf("correct")
        errors.append(np.abs(law[: len(density)] / dt - density).max())
    assert errors[1] < errors[0] / 10 and errors[1] < 1e-3


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: se.Observations.walk(0.7, 0.4), "p=0.7 and q=0.4"),
        (lambda: se.Observations.walk(0.2, 0.2), "p must exceed q"),
        (lambda: se.Observations.walk(0.2, 0), "q must be positive"),
        (lambda: se.Observations.walk(math.nan, 0.1), "nan"),
        (lambda: se.Observations.walk("0.3", 0.1), "'0.3'"),
        (lambda: se.Observations([0.5, 0.4], [0.5, 0.5]), r"\[0.5, 0.4\]"),
        (lambda: se.Observations([], []), "sum to 1"),
        (lambda: se.Observations([1.5, -0.5], [0.5, 0.5]), "non-negative"),
        (lambda: se.Observations([0.5, 0.5], [0.2, 0.3, 0.5]), "same length"),
        (lambda: se.Observations([0.5, 0.5], [0.5, 0.5]), "must differ"),
        (lambda: se.Observations([1, 0], [0.5, 0.5]), "rule a state out"),
        (lambda: se.Observations(*OFF_LATTICE, step=1e-9), "too fine"),
    ],
)
def test_bad_observations(make, message):
    with pytest.raises(ValueError, match=message):
        make()
