"""Print the tables of docs/fitting.md: `uv run tests/benchmarks/fitting.py [TABLE ...]`."""

import itertools
import logging
import os
import sys
import time
import tracemalloc
import warnings
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import socialevidence as se
from socialevidence.fitting.reruns import draw

DATA = Path(__file__).parents[2] / "data/reference/roitman_rts.csv"
STUDIES, TRIALS = 300, 30  # a third of the studies under each rule
FIRST_SEED = 20_000  # the search and its errors were developed on other seeds


def group(v, bound, t0, spread):
    delay = (t0 - spread / 2, t0 + spread / 2)
    return se.clique(
        5, se.Agent(se.Observations.diffusion(v), -2 * v * bound, 2 * v * bound, 0, delay)
    )


MODELS = {
    "Drift": lambda v, bound, t0, w, spread=0.2: (group(v, bound, t0, spread), se.Drift(w)),
    "Kick": lambda v, bound, t0, w: (group(v, bound, t0, 0.2), se.Kick(w)),
    "Bayes": lambda v, bound, t0, spread: (group(v, bound, t0, spread), se.Bayes()),
}
OWN = {"Drift": {"w": 1.12}, "Kick": {"w": 0.8}, "Bayes": {"spread": 0.2}}
TRUE = {name: {"v": 0.8, "bound": 1, "t0": 0.3} | own for name, own in OWN.items()}
RANGES = {"v": (0.1, 3), "bound": (0.3, 3), "t0": (0.15, 0.6), "w": (-2, 12), "spread": (0.05, 0.3)}


def simulated(network, rule, trials, seed):
    rng = np.random.default_rng(seed)
    shown = draw(network, rule, rng.choice([1, -1], trials), rng)
    trial, agent = np.indices(shown.times.shape).reshape(2, -1)
    rows = {"trial": trial, "agent": agent, "state": shown.states[trial]}
    return pd.DataFrame(rows | {"choice": shown.choices.ravel(), "time": shown.times.ravel()})


def fitted(name, data):
    return se.fit(MODELS[name], data, {x: RANGES[x] for x in TRUE[name]})


def timed(function, repeats=1, cores=1):
    """The result, and the least CPU and wall seconds."""
    os.environ["OMP_NUM_THREADS"], times = str(cores), []
    for _ in range(repeats):
        start, result = np.array([time.process_time(), time.perf_counter()]), function()
        times.append([time.process_time(), time.perf_counter()] - start)
    return result, *np.min(times, axis=0)


def monkey():
    """Return the CPU seconds of PyDDM's fit, with its default grid and optimiser."""
    import pyddm

    data = pd.read_csv(DATA).query("monkey == 1 and 0.1 < rt < 1.65").assign(state=1)
    ranges = {"k": (0, 20), "bound": (0.3, 2), "t0": (0, 0.5)}

    def model(k, bound, t0, coh):
        return se.Agent(se.Observations.diffusion(k * coh, assumed=0.5), -bound, bound, 0, t0)

    def theirs():
        given = {"bound": "bound", "nondecision": "t0", "conditions": ["coh"]}
        model = pyddm.gddm(lambda coh, k: k * coh, 1, parameters=ranges, **given)
        model.fit(pyddm.Sample.from_pandas_dataframe(data, "rt", "correct"), verbose=False)
        return model

    pyddm.set_log_level(logging.ERROR)
    names = {"columns": {"time": "rt", "choice": "correct"}, "choices": {1: 1, 0: -1}}
    fit, ours, _ = timed(lambda: se.fit(model, data, ranges, 2, 0.02, **names), 5)
    other, seconds, _ = timed(theirs, 5)
    print(fit, f"{ours:.3f} s, which is {seconds / ours:.1f} times as fast as PyDDM:", sep="\n")
    print(
        np.round(other.get_model_parameters(), 4),
        f"{-other.fitresult.value():.2f}, {seconds:.2f} s",
    )
    return seconds


def speed():
    yardstick, models = monkey(), MODELS | {"Drift": partial(MODELS["Drift"], spread=0)}
    print("\n| Rule | Trials | A likelihood | Of PyDDM's fit | Its memory | Fit: CPU | Wall |")
    for name, trials in itertools.product(models, (1000, 10_000)):
        network, rule = models[name](**TRUE[name])
        data = simulated(network, rule, trials, 1)
        likelihood = partial(se.log_likelihood, network, data, rule)
        one = timed(likelihood, 5)[1]
        tracemalloc.start()
        likelihood()
        memory = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        ranges = {x: RANGES[x] for x in TRUE[name]}
        _, cpu, wall = timed(partial(se.fit, models[name], data, ranges), cores=2)
        cells = f"{1000 * one:.0f} ms | 1/{yardstick / one:.0f} | {memory:.1f} MB"
        print(f"| {name} | {trials:,} | {cells} | {cpu:.1f} s | {wall:.1f} s |", flush=True)


def recovery():
    """Every rule is fitted to every study. An estimate with no finite error counts as a miss."""
    warnings.filterwarnings("ignore", category=UserWarning)
    os.environ["OMP_NUM_THREADS"], rows, picks = "1", [], []
    for study in range(STUDIES):
        truth = list(MODELS)[study % len(MODELS)]
        data = simulated(*MODELS[truth](**TRUE[truth]), TRIALS, FIRST_SEED + study)
        fits = {name: fitted(name, data) for name in MODELS}
        picks.append((truth, se.compare_fits(fits).index[0]))
        print(f"Study {study + 1} of {STUDIES}", end="\r", file=sys.stderr)
        for name, value in TRUE[truth].items():
            error, stderr = fits[truth].values[name] - value, fits[truth].stderr[name]
            rows.append((truth, name, abs(error) <= 1.96 * stderr < np.inf))
    found = pd.DataFrame(rows, columns=["rule", "parameter", "covered"])
    print(found.pivot_table("covered", "rule", "parameter", margins=True).round(3))
    print(
        pd.crosstab(
            *map(pd.Series, zip(*picks, strict=True)), rownames=["true"], colnames=["lowest AIC"]
        )
    )
    print(f"{time.process_time():.0f} CPU seconds")


def lattice_kick(p, steps, size):
    walk = se.Observations.walk(p, 0.2)
    agent = se.Agent(walk, -steps * walk.step, steps * walk.step, nondecision=(1, 6))
    return se.clique(3, agent), se.Kick(size * walk.step)


def lattice_bayes(p, nats):
    return se.clique(3, se.Agent(se.Observations.walk(p, 0.2), -nats, nats, 0, (1, 6))), se.Bayes()


def lattice_drift(p, q, lower, upper, w):
    agent = se.Agent(se.Observations.walk(p, q), -lower, upper, 0, (1, 6))
    return se.clique(3, agent), se.Drift(w)


def walks():
    """Their likelihoods are staircases. In nats, a threshold's stairs run aslant across p."""
    warnings.filterwarnings("ignore", category=UserWarning)
    ranges = {"p": (0.21, 0.6), "steps": (1, 12), "size": (0, 6), "nats": (0.5, 4)}
    ranges |= {"q": (0.05, 0.205), "lower": (0.5, 4), "upper": (0.5, 4), "w": (-0.2, 0.4)}
    for model, truth in (
        (lattice_kick, {"p": 0.3, "steps": 5.5, "size": 2.2}),
        (lattice_bayes, {"p": 0.3, "nats": 2.2}),
        (lattice_drift, {"p": 0.28, "q": 0.17, "lower": 1.8, "upper": 2.6, "w": 0.05}),
    ):
        covered = []
        for study in range(STUDIES // 3):
            data = simulated(*model(**truth), 200, FIRST_SEED + study)
            fit = se.fit(model, data, {x: ranges[x] for x in truth})
            errors = ((x, abs(fit.values[x] - truth[x])) for x in truth)
            covered.append({x: error <= 1.96 * fit.stderr[x] < np.inf for x, error in errors})
        print(model.__name__, pd.DataFrame(covered).mean().to_dict(), flush=True)


if __name__ == "__main__":
    tables = {"speed": speed, "recovery": recovery, "walks": walks}
    for table in sys.argv[1:] or tables:
        tables[table]()
