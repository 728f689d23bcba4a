"""The likelihood, against reference values, closed forms and plain methods."""

import json
import math
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from fitting_by_hand import COLUMNS, all_outcomes, on_a_grid, stepped_trial, table_of
from scipy import integrate, stats

import socialevidence as se
from socialevidence.fitting import bayesian_diffusions
from socialevidence.fitting.reruns import draw

approx, diffusion = pytest.approx, se.Observations.diffusion
CASES = json.loads((Path(__file__).parents[2] / "data/reference/likelihoods.json").read_text())
WALK, SILENT = se.Observations.walk(0.5, 0.25), (0, math.nan)


class Fading(se.Rule):
    """It uses every hook, and treats the two choices differently."""

    def jump(self, choice, time, decider):
        return (decider.upper if choice > 0 else -0.6) / (1 + time / 3)

    def drift(self, choice, time, decider):
        return 0.2 * choice / (1 + time)

    def combine(self, total, plus, minus, neighbours):
        return total * (plus + minus) / neighbours


def walker(lower=-2, upper=2, bias=0, delay=(1, 2)):
    return se.Agent(WALK, lower * WALK.step, upper * WALK.step, bias, delay)


def diffuser(lower=-1.6, upper=1.6, bias=0, delay=(0.2, 0.4), seen=None):
    return se.Agent(seen or diffusion(0.8), lower, upper, bias, delay)


def reference(case):
    given = case["agent"]
    seen = (
        se.Observations.walk(given["p"], given["q"]) if "p" in given else diffusion(given["drift"])
    )
    unit = seen.step if "unit" in given else 1
    agent = se.Agent(seen, given["lower"] * unit, given["upper"] * unit, 0, given["nondecision"])
    rule = getattr(se, case["rule"][0].title())(*case["rule"][1:])
    data = pd.DataFrame(case["rows"], columns=COLUMNS)
    return se.log_likelihood(se.Network(agent, case["edges"]), data, rule, case["deadline"])


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_reference_values(case):
    allowed = 1e-8 if "p" in case["agent"] else 1e-5  # the diffusion's are given to five places
    assert reference(case).tolist() == approx(case["log_likelihood"], abs=allowed)


def test_it_runs_without_the_compiler():
    code = (
        "import sys; sys.path[:0] = sys.argv[1:]; from test_likelihood import *\n"
        "print(reference(CASES[0])[0], reference(CASES[2])[0], reference(CASES[4])[1])\n"
        "print(bayes_pair())"
    )
    folders = [str(Path(__file__).parent), str(Path(__file__).parents[1])]
    env = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    out = subprocess.check_output([sys.executable, "-c", code, *folders], env=env, text=True)
    expected = [CASES[i]["log_likelihood"][j] for i, j in ((0, 0), (2, 0), (4, 1))]
    assert list(map(float, out.split())) == approx([*expected, bayes_pair()], abs=1e-5)


def bayes_pair():
    data = table_of([[(1, 0.6), (1, 0.9)], [(1, 0.7), SILENT]])
    return se.log_likelihood(se.clique(2, diffuser()), data, deadline=1).sum()


TYPES = se.Mixture([walker(-1, 2, delay=2), walker(-3, 1, 0.2, (1, 3))], [0.3, 0.7])
SHIFTING = se.Agent(se.Observations([0.7, 0.3], [0.4, 0.6]), -1, 1, nondecision=1)
WEIGHTED = se.Network(
    [walker(), walker(-1, 2), walker(delay=3)], [(0, 1, 2), (1, 0, -1), (1, 2, 3)]
)
THUMB = {
    "kick": (se.clique(2, walker()), se.Kick(), 0),
    "contrary": (se.clique(2, walker(-1, 2)), se.Kick(-0.8), 0),
    "drift, lapses": (se.clique(2, walker(-2, 3)), se.Drift(0.4), 0.2),
    "own rule, types": (se.clique([1, 1], [TYPES, SHIFTING]), Fading(), 0),
    "weights": (WEIGHTED, se.Kick(0.4, weighted=True), 0),
    "one threshold": (se.ring(3, walker(-math.inf, 2)), Fading(), 0.1),
}
BAYESIAN = {
    "pair": (se.clique(2, walker(-1, 2)), se.Bayes(), 0),
    "unlike, types": (se.clique([1, 2], [TYPES, SHIFTING]), se.Bayes(), 0),
    "hub": (se.star(3, [walker(-1, 2), TYPES, walker()]), se.Bayes(), 0),
    "line": (se.line(3, [walker(-1, 2), TYPES, walker()]), se.Bayes(), 0),
    "lapses": (se.clique(3, walker(-1, 2)), se.Bayes(), 0.2),
    "line, lapses": (se.line(3, walker(-1, 2)), se.Bayes(), 0.2),
}
WALKS, LAST = THUMB | BAYESIAN, 6


def law(network, rule, lapse, state):
    """Every outcome up to the deadline, and its chance."""
    data = all_outcomes(network.size, range(1, LAST + 1), state)
    return data, np.exp(se.log_likelihood(network, data, rule, LAST, lapse).to_numpy())


def assert_drawn_from(data, chances, drawn):
    def codes(table):
        signed = (table["choice"] * table["time"]).fillna(0).to_numpy()
        return list(map(tuple, signed.reshape(table["trial"].nunique(), -1)))

    counts = pd.Series(codes(drawn)).value_counts().to_dict()
    seen = np.array([counts.get(x, 0) for x in codes(data)])
    assert seen.sum() == drawn["trial"].nunique()
    assert not seen[chances == 0].any()
    expected = chances * seen.sum()
    cells = np.where(expected >= 5, np.arange(len(seen)), len(seen))
    seen, expected = np.bincount(cells, seen), np.bincount(cells, expected)
    assert stats.chisquare(seen[expected > 0], expected[expected > 0]).pvalue > 1e-3


def as_table(shown):
    times = np.where(shown.choices, shown.times, np.nan)
    return table_of(np.stack([shown.choices, times], axis=2), shown.states[0])


@pytest.mark.parametrize("state", [1, -1])
@pytest.mark.parametrize("name", WALKS)
def test_all_outcomes_of_walks_sum_to_one(name, state):
    assert law(*WALKS[name], state)[1].sum() == approx(1, abs=1e-12)


@pytest.mark.parametrize("name", THUMB)
def test_walks_match_stepped_agents(name):
    (network, rule, lapse), rng = WALKS[name], np.random.default_rng(1)
    trials = [stepped_trial(network, rule, -1, LAST, lapse, rng) for _ in range(3000)]
    assert_drawn_from(*law(*WALKS[name], -1), table_of(trials))


@pytest.mark.parametrize("name", WALKS)
def test_drawn_walks_follow_the_likelihood(name):
    (network, rule, lapse), rng = WALKS[name], np.random.default_rng(2)
    drawn = draw(network, rule, np.full(3000, -1), rng, LAST, lapse)
    assert_drawn_from(*law(*WALKS[name], -1), as_table(drawn))


@pytest.mark.parametrize("name", [name for name, (_, _, lapse) in WALKS.items() if not lapse])
def test_simulated_walks_follow_the_likelihood(name):
    network, rule, _ = WALKS[name]
    drawn = se.simulate(network, 50_000, 1, -1, rule, deadline=LAST).decision_table()
    assert_drawn_from(*law(*WALKS[name], -1), drawn)
    assert np.isfinite(se.log_likelihood(network, drawn[:600], rule, LAST)).all()


@pytest.mark.parametrize("lapse", [0, 0.2])
@pytest.mark.parametrize("edges", [[(0, 1)], [(0, 2), (1, 2)], [(0, 1), (1, 2)]])
def test_a_watcher_goes_by_the_marginal_law_of_its_neighbour(edges, lapse):
    """The last agent's evidence is got by summing the likelihood over those that it cannot see."""
    agent, size = walker(-1, 2), edges[-1][1] + 1
    laws = []
    for state in (1, -1):
        data, chances = law(se.Network(agent, edges), se.Bayes(), lapse, state)
        laws.append(data[data["agent"] == size - 1].assign(chance=chances))

    def worth(which):
        plus, minus = (x["chance"][which(x)].sum() for x in laws)
        return math.log(plus / minus)

    def by_hand(choice, time):
        """The chance that the watcher shows + at the deadline, after its neighbour showed so."""
        mass, total, social = {0: 1}, 0, 0
        for now in range(1, LAST + 1):
            moves = ((1, 0.5), (0, 0.25), (-1, 0.25))
            mass = {y: sum(p * mass.get(y - move, 0) for move, p in moves) for y in range(-9, 10)}
            chosen = worth(lambda x: (x["choice"] == choice) & (x["time"] == time))
            seen = chosen if now >= time else worth(lambda x, now=now: ~(x["time"] <= now))
            for held in (social, social := seen):
                up = {y for y in mass if y * WALK.step + held > agent.upper - 1e-9}
                total += sum(mass[y] for y in up) * (LAST - now in (1, 2)) / 2
                mass = {
                    y: p
                    for y, p in mass.items()
                    if y not in up and y * WALK.step + held > agent.lower + 1e-9
                }
        return (1 - lapse) * total + lapse / 2 / LAST

    for choice, time in ((1, 4), (-1, 3), (1, 5)):
        upstream = [(-1, 2), (1, 4)][-size + 1 :] + [(choice, time)]
        arguments = se.Bayes(), LAST, max(lapse, 1e-13)
        whole = se.Network(agent, [*edges, (size - 1, size)])
        joint = se.log_likelihood(whole, table_of([[*upstream, (1, LAST)]]), *arguments)
        before = se.log_likelihood(se.Network(agent, edges), table_of([upstream]), *arguments)
        assert math.exp(joint[0] - before[0]) == approx(by_hand(choice, time), abs=1e-9)


def first_passage(time, choice, drift, below, above):
    """The sine series, for unit variance."""
    k, width, gap = np.arange(1, 400), below + above, above if choice > 0 else below
    terms = k * np.sin(k * np.pi * gap / width) * np.exp(-((k * np.pi / width) ** 2) * time / 2)
    return np.pi / width**2 * math.exp(choice * drift * gap - drift**2 * time / 2) * terms.sum()


@pytest.mark.parametrize("state", [1, -1])
@pytest.mark.parametrize("drift", [0, 0.6, 9])
def test_a_lone_diffusion_is_the_sine_series(drift, state):
    agent = diffuser(-1, 2, 0.25, 0.3, diffusion(drift, sigma=2, assumed=1))  # a nat is one sigma
    shown = [(choice, time) for choice in (1, -1) for time in (0.41, 0.7, 1.2, 1.200001, 3, 9)]
    found = se.log_likelihood(agent, table_of([[x] for x in shown], state))
    expected = [first_passage(t - 0.3, c, state * drift / 2, 1.25, 1.75) for c, t in shown]
    assert found.tolist() == approx(np.log(expected), abs=1e-5)


def test_a_far_tail_keeps_its_digits():
    """So soon, the other threshold does not matter, and the density is the inverse Gaussian."""
    agent = diffuser(-20, 20, delay=0, seen=diffusion(0.5))
    found = se.log_likelihood(agent, table_of([[(1, 1.0)], [(-1, 2.0)]]))
    expected = stats.invgauss.logpdf([1, 2], mu=40 / 400, scale=400) - [0, 20]
    assert found.tolist() == approx(expected, abs=1e-4)


@pytest.mark.parametrize("delay", [0.25, (0.1, 0.45), (0, 2)])
def test_a_lone_diffusions_outcomes_sum_to_one(delay):
    agent, times = diffuser(-1, 2, delay=delay), np.linspace(0, 1.5, 3001)
    chances = np.exp(se.log_likelihood(agent, all_outcomes(1, times[1:]), deadline=1.5).to_numpy())
    total = integrate.simpson(np.r_[0, chances[1:].reshape(2, -1).sum(axis=0)], x=times)
    assert chances[0] + total == approx(1, abs=1e-6)


UNSURE = diffuser(seen=diffusion(0, assumed=0.8))
MIXED = se.Mixture(
    [diffuser(-0.8, 2), diffuser(-1.6, 1.2, 0.2, (0.1, 0.5), diffusion(0.5))], [0.4, 0.6]
)
DIFFUSIONS = {
    "kick": (se.clique(3, diffuser()), se.Kick(0.7), 0),
    "contrary, zero drift": (se.ring(3, UNSURE), se.Kick(-0.5), 0),
    "strong drift": (se.clique(3, diffuser(delay=0.25)), se.Drift(-6), 0.1),
    "own rule, types": (se.clique([1, 2], [MIXED, diffuser(bias=0.4)]), Fading(), 0),
    "bayes": (se.clique(3, diffuser()), se.Bayes(), 0),
    "bayes, zero drift, lapses": (se.clique(3, UNSURE), se.Bayes(), 0.1),
    "bayes, unlike": (se.clique([1, 2], [MIXED, diffuser(-1.2, 2)]), se.Bayes(), 0),
    "bayes, hub": (se.star(3, diffuser(-1.2, 2)), se.Bayes(), 0),
}


@pytest.mark.parametrize("name", DIFFUSIONS)
def test_diffusions_match_finite_differences(name):
    network, rule, lapse = DIFFUSIONS[name]
    for state, shown in (
        (1, [(1, 0.55), (-1, 0.68), (1, 0.91)]),
        (-1, [(-1, 0.6), SILENT, (-1, 0.87)]),
    ):
        found = se.log_likelihood(network, table_of([shown], state), rule, 1, lapse)
        assert found[0] == approx(on_a_grid(network, rule, shown, state, 1, lapse), abs=0.01)


@pytest.mark.parametrize("lapse", [0, 0.05])
@pytest.mark.parametrize("rule", [se.Kick(), se.Drift(2), se.Bayes()])
def test_a_pair_of_diffusions_sums_to_one_and_is_drawn_so(rule, lapse):
    network, step = se.clique(2, diffuser(-1.2, 1.6)), 0.02
    data = all_outcomes(2, np.arange(step / 2, 1, step))
    # The density jumps where a delay's end meets a choice, so look just to either side of that.
    sides = [data.assign(time=data["time"] + x * data["agent"]) for x in (1e-7, -1e-7)]
    chances = sum(np.exp(se.log_likelihood(network, x, rule, 1, lapse)) for x in sides) / 2
    choices = data.pivot(index="trial", columns="agent", values="choice")
    chances *= step ** choices.abs().sum(axis=1)
    assert chances.sum() == approx(1, abs=2e-3)
    if lapse:  # which the engine lacks
        drawn = as_table(
            draw(network, rule, np.ones(2000, int), np.random.default_rng(3), 1, lapse)
        )
    else:
        drawn = se.simulate(network, 20_000, 3, rule=rule, deadline=1).decision_table()
        assert np.isfinite(se.log_likelihood(network, drawn[:2000], rule, 1)).all()
    coarse = [x.assign(time=np.ceil(x["time"] * 5 - 1e-9)) for x in (data, drawn)]
    cells = coarse[0].fillna(0).groupby("trial")[["choice", "time"]].agg(tuple)
    pooled = chances.groupby([cells["choice"], cells["time"]]).sum()
    outcomes = table_of([list(zip(*x, strict=True)) for x in pooled.index])
    assert_drawn_from(outcomes, pooled.to_numpy() / pooled.sum(), coarse[1])


@pytest.mark.parametrize("agent", [diffuser(), diffuser(-1, 2), diffuser(delay=(0.01, 0.11))])
def test_shorter_steps_change_bayes_little(agent, monkeypatch):
    network = se.clique(5, agent)
    data = as_table(draw(network, se.Bayes(), np.ones(40, int), np.random.default_rng(4)))
    usual = se.log_likelihood(network, data)
    monkeypatch.setattr(bayesian_diffusions, "STEPS", 30.0)
    monkeypatch.setattr(bayesian_diffusions, "FINENESS", 1.0)
    assert 0 < (usual - se.log_likelihood(network, data)).abs().mean() < 0.005


@pytest.mark.parametrize(
    "rule", [lambda w: se.Drift(w), lambda w: se.Kick(w), lambda w: se.Bayes()]
)
@pytest.mark.parametrize("name", ["drift", "threshold", "bias", "weight"])
def test_a_diffusions_likelihood_is_smooth(rule, name):
    data = pd.DataFrame(CASES[4]["rows"], columns=COLUMNS).query("trial in (1, 3, 8)")

    def at(drift=0.8, threshold=1.6, bias=0.1, weight=0.5):
        agent = diffuser(-threshold, threshold, bias, seen=diffusion(drift))
        return se.log_likelihood(se.clique(5, agent), data, rule(weight)).sum()

    start = {"drift": 0.8, "threshold": 1.6, "bias": 0.1, "weight": 0.5}[name]
    along = [at(**{name: start + x}) for x in np.linspace(0, 0.2, 41)]
    assert abs(np.diff(along, 4)).max() < 3e-4  # which a step of 1e-4 would give


def test_simultaneous_choices_are_the_limit_of_close_ones():
    network = se.clique(3, diffuser())
    for rule in (se.Kick(0.6), se.Drift(2), se.Bayes()):
        data = table_of([[(1, 0.6), (1, 0.6 + gap), (1, 0.85)] for gap in (0, 1e-7, 1e-5, 1e-4)])
        assert np.ptp(se.log_likelihood(network, data, rule)) < 2e-3


def test_a_response_one_delay_after_a_choice():
    """Times are often rounded, so this happens exactly."""
    data = table_of([[(1, 0.6), (1, 0.9 + gap)] for gap in (-1e-7, 0, 1e-12, 1e-9, 1e-7, 1e-6)])
    assert np.ptp(se.log_likelihood(se.clique(2, diffuser(delay=0.3)), data, se.Drift(1))) < 2e-3


def test_threads_and_the_order_of_rows_change_nothing(monkeypatch):
    network, rule = se.clique(5, diffuser()), se.Kick(0.5)
    data = as_table(draw(network, rule, np.ones(200, int), np.random.default_rng(5)))
    monkeypatch.setattr("socialevidence.fitting.likelihood.available_threads", lambda: 2)
    shuffled = se.log_likelihood(network, data.sample(frac=1, random_state=0), rule)
    monkeypatch.setattr("socialevidence.fitting.likelihood.available_threads", lambda: 1)
    assert shuffled.sort_index().equals(se.log_likelihood(network, data, rule))


def test_what_cannot_happen_has_no_likelihood():
    assert se.log_likelihood(diffuser(), table_of([[(1, 0.1)]]))[0] == -math.inf
    assert se.log_likelihood(se.clique(2, walker()), table_of([[(1, 1), (1, 4)]]))[0] == -math.inf


@pytest.mark.parametrize(
    ("network", "rule", "message"),
    [
        (se.clique(3, diffuser(delay=0.3)), se.Kick(), "no density"),
        (se.clique(3, diffuser(delay=0.3)), se.Bayes(), "no density"),
        (se.clique(3, diffuser(lower=-math.inf)), se.Drift(1), "two finite thresholds"),
        (se.ring(3, diffuser()), se.Bayes(), "see all whom its neighbours watch"),
        (se.ring(3, walker()), se.Bayes(), "see all whom its neighbours watch"),
        (se.clique(3, walker(delay=(0, 2))), se.Kick(), "at least 1 step"),
        (se.clique(3, diffuser(seen=diffusion(1, dt=0.01))), se.Drift(1), "drop dt=0.01"),
        (se.clique(3, walker()), se.Kick(weighted=True), "no edge of this network has one"),
        (se.clique(3, walker()), se.NearBayes(), "has no likelihood"),
        (se.clique(3, walker()), se.Kick, "brackets"),
        (se.clique(3, se.Agent(se.Observations.gaussian(1), -2, 2, 0, 1)), se.Kick(), "lattice"),
    ],
)
def test_what_is_not_computed_is_refused(network, rule, message):
    with pytest.raises(ValueError, match=message):
        se.log_likelihood(network, table_of([[(1, 3), (1, 4), (1, 5)]]), rule, 6)


@pytest.mark.parametrize("run", [se.solve, se.simulate, se.trace])
@pytest.mark.parametrize("dt", [None, 0.001])
def test_the_engine_refuses_a_drift_that_is_not_the_assumed_one(run, dt):
    with pytest.raises(ValueError, match="true drift to be the assumed one"):
        run(se.Agent(diffusion(0, dt=dt, assumed=1), -1, 1))


def test_a_tree_with_too_much_hidden_is_refused():
    network = se.Network(walker(), [*((leaf, 6) for leaf in range(6)), (6, 7)])
    with pytest.raises(se.TooLargeError, match="6 neighbours"):
        se.log_likelihood(network, table_of([[(1, 30)] * 8]))
