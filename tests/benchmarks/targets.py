"""The library against its baselines. Each function yields (work, ours, baseline, ratio)."""

import itertools
import logging
import math

import numpy as np
import pyddm
from baseline import baseline, best, shown
from helpers import walker

import socialevidence as se


def row(work, ours, theirs):
    ratio = theirs / ours
    return work, shown(ours), shown(theirs), f"{ratio:,.0f}" if ratio > 100 else f"{ratio:.2f}"


def per_trial(network, trials, **options):
    return best(lambda: se.simulate(network, trials, 1, progress=False, **options), 3) / trials


def cliques():
    walk = (0.1 * math.exp(0.05), 0.1, -200, 200)
    small, huge = (per_trial(se.clique(size, walker(*walk)), 10**5) for size in (190, 10**9))
    yield row(
        "Clique of 190, p/q = e^0.05, θ = 10, a trial of 10⁵", small, baseline(30, 190, *walk)[0]
    )
    yield row("The same with 10⁹ agents, against 190", huge, small)
    walk = (1.05 / 7, 1 / 7, -30, 30)
    for size in (3, 10):
        ours = per_trial(se.clique(size, walker(*walk)), 10**5)
        yield row(
            f"Clique of {size}, p/q = 1.05, 30 steps, a trial",
            ours,
            baseline(20_000, size, *walk)[0],
        )


def pairs():
    walk = (0.3, 0.2, -2, 20)
    accuracy = se.solve(walker(*walk)).p_correct[0]
    sampling = baseline(10**5, 1, *walk)[0] * accuracy * (1 - accuracy) / 1e-4**2
    for name, shape in (("one-way", se.line), ("mutual", se.clique)):
        ours = best(lambda shape=shape: se.solve(shape(2, walker(*walk))).p_all_correct)
        yield row(f"`solve`, {name} pair, against sampling one agent to 10⁻⁴", ours, sampling)


def diffusion(drift=0.8, duration=3):
    """Each side gets its fastest settings that reach the error."""
    logging.disable(logging.WARNING)

    def model(dt, dx=0.01):
        return pyddm.gddm(
            drift=drift, noise=1, bound=1, mixture_coef=0, dt=dt, dx=dx, T_dur=duration
        )

    def ours(points):
        dt = 1 / points**2 / 3  # with s = 2/3 the walk's kurtosis is a Gaussian's
        p, q = (math.exp(sign * drift / points - drift**2 * dt / 2) / 6 for sign in (1, -1))
        return dt, se.solve(walker(p, q, -points, points)).time_distribution(0, 1) / dt

    def theirs(solver, dt, dx):
        return dt, getattr(model(dt, dx), solver)().pdf("correct")

    def measured(solve, settings):
        for setting in settings:
            dt, density = solve(*setting)
            analytic = model(dt).solve_analytical().pdf("correct")
            error = np.abs(density[: len(analytic)] - analytic).max()
            yield error, best(lambda setting=setting: solve(*setting), 2)

    grids = [0.02, 0.01, 0.005]
    settings = [*itertools.product(["solve_numerical_c"], [3e-3, 1e-3, 3e-4, 1e-4], grids)]
    settings += itertools.product(["solve_numerical_cn"], [1e-2, 3e-3, 1e-3], grids)
    sides = [list(measured(ours, [(n,) for n in range(3, 21)])), list(measured(theirs, settings))]
    for error in (1e-2, 1e-3):
        fastest = (min(seconds for found, seconds in side if found <= error) for side in sides)
        yield row(f"Lone agent's time density to {error:g}, against PyDDM", *fastest)


def sparse(size, agent, degree=4):
    edges = np.random.default_rng(1).integers(size, size=(degree * size, 2))
    return se.Network([agent] * size, edges[edges[:, 0] != edges[:, 1]])


def kicks():
    for walk in ((0.22, 0.2, -30, 30), (0.3, 0.2, -3, 3)):
        draw = baseline(2000, 10, *walk)[1]
        for size in (10**4, 10**5):
            network, trials = sparse(size, walker(*walk)), 10**6 // size
            steps = se.simulate(
                network, trials, 1, rule=se.Kick(), progress=False
            ).mean_agent_time.value
            ours = per_trial(network, trials, rule=se.Kick()) / size / steps
            work = f"`Kick`, {size:,} agents, 4 edges and {steps:.0f} observations each, a draw"
            yield row(work, ours, draw)
