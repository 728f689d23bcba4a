"""`fit`, its result, and bad data."""

import math
import re
from functools import partial

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from fitting_by_hand import table_of
from helpers import ROOT
from scipy.optimize import minimize

import socialevidence as se
from socialevidence.fitting import search
from socialevidence.fitting.data import Table
from socialevidence.fitting.reruns import draw
from socialevidence.fitting.study import Study

approx, diffusion = pytest.approx, se.Observations.diffusion
pytestmark = pytest.mark.filterwarnings("error::UserWarning")
MONKEYS = pd.read_csv(ROOT / "data/reference/roitman_rts.csv")
MONKEY = MONKEYS.query("monkey == 1 and 0.1 < rt < 1.65").assign(state=1)
NAMES = {"columns": {"time": "rt", "choice": "correct"}, "choices": {1: 1, 0: -1}}
RANGES = {"k": (0, 20), "bound": (0.3, 2), "t0": (0, 0.5)}


def monkey(k, bound, t0, coh):
    return se.Agent(diffusion(k * coh, assumed=0.5), -bound, bound, nondecision=t0)


def group(v, bound, t0, w, size=3):
    agent = se.Agent(diffusion(v, assumed=0.5), -bound, bound, nondecision=t0)
    return se.clique(size, agent), se.Drift(w)


def drawn(network, rule, trials, seed, **more):
    shown = draw(network, rule, np.ones(trials, int), np.random.default_rng(seed), **more)
    return table_of(np.stack([shown.choices, np.where(shown.choices, shown.times, np.nan)], axis=2))


@pytest.fixture(scope="module")
def fitted():
    return se.fit(monkey, MONKEY, RANGES, deadline=2, lapse=0.02, **NAMES)


@pytest.fixture(scope="module")
def groups():
    """Groups of two sizes, whose members lean away from each other."""
    parts = [drawn(*group(0.8, 1, 0.3, -0.5, n), 100, n).assign(size=n) for n in (2, 4)]
    return pd.concat([parts[0], parts[1].assign(trial=lambda x: x.trial + 100)], ignore_index=True)


def test_the_monkeys_fit(fitted):
    assert fitted.values == approx({"k": 10.308, "bound": 0.7460, "t0": 0.3079}, rel=0.003)
    assert fitted.log_likelihood == approx(-205.49, abs=0.02)
    assert fitted.aic == approx(6 + 2 * 205.49, abs=0.05)
    assert fitted.bic == approx(3 * math.log(2611) + 2 * 205.49, abs=0.05)
    assert fitted.table().index.tolist() == list(RANGES)
    assert "2,611 trials" in repr(fitted)


def test_each_trial_keeps_its_own_likelihood(fitted):
    easy = MONKEY[MONKEY["coh"] == 0.256]
    found = se.log_likelihood(
        monkey(**fitted.values, coh=0.256), easy, se.Bayes(), 2, 0.02, **NAMES
    )
    assert fitted.by_trial[easy.index].tolist() == approx(found.tolist())


def test_a_group_fit_is_the_maximum_and_its_errors_are_the_curvature(groups):
    ranges = {"v": (0, 3), "bound": (0.3, 3), "t0": (0, 0.6), "w": (-2, 2)}
    fit = se.fit(group, groups, ranges)
    best, stderr = (np.array(list(x.values())) for x in (fit.values, fit.stderr))
    assert (abs(best - [0.8, 1, 0.3, -0.5]) < 3 * stderr).all()

    def total(x):
        models = ((group(*x, size), rows) for size, rows in groups.groupby("size"))
        return sum(se.log_likelihood(net, rows, rule).sum() for (net, rule), rows in models)

    further = minimize(lambda z: -total(best + z * stderr), np.zeros(4), options={"maxiter": 3})
    assert fit.log_likelihood == approx(-further.fun, abs=0.03)
    steps, signs = np.diag(stderr / 2), [(1, 1), (1, -1), (-1, 1), (-1, -1)]
    hessian = [
        [sum(a * b * total(best + a * x + b * y) for a, b in signs) for x in steps] for y in steps
    ]
    assert np.sqrt(np.diag(np.linalg.inv(-np.array(hessian)))) == approx(1, abs=0.15)


def test_lapses_and_missing_responses_are_fitted():
    data = drawn(*group(0.8, 1, 0.3, 1), 300, 1, deadline=1.2, lapse=0.15)
    assert (data["choice"] == 0).mean() > 0.1
    fit = se.fit(lambda w: group(0.8, 1, 0.3, w), data, {"w": (-2, 3), "lapse": (0, 0.5)}, 1.2)
    assert abs(fit.values["w"] - 1) < 3 * fit.stderr["w"] < 0.6
    assert abs(fit.values["lapse"] - 0.15) < 3 * fit.stderr["lapse"] < 0.1
    again = fit.simulate(seed=1)
    assert again["choice"].eq(0).mean() == approx(data["choice"].eq(0).mean(), abs=0.06)
    assert again["time"].isna().equals(again["choice"] == 0)


def test_a_walk_is_fitted():
    def model(p, size):
        walk = se.Observations.walk(p, 0.2)
        agent = se.Agent(walk, -3 * walk.step, 3 * walk.step, nondecision=(1, 3))
        return se.ring(4, agent), se.Drift(size * walk.step)

    fit = se.fit(model, drawn(*model(0.4, 0.3), 150, 2), {"p": (0.21, 0.7), "size": (0, 1)})
    assert abs(fit.values["p"] - 0.4) < 3 * fit.stderr["p"] < 0.06
    assert fit.values["size"] == approx(0.3, abs=0.05)


def test_an_estimate_on_its_bound_is_named():
    with pytest.warns(UserWarning, match="k is on its upper bound"):
        fit = se.fit(monkey, MONKEY, RANGES | {"k": (0, 9)}, 2, 0.02, **NAMES)
    assert fit.notes == {"k": "on its upper bound"}
    assert fit.values["k"] == approx(9) and math.isnan(fit.stderr["k"]) and fit.stderr["t0"] > 0


def test_what_is_not_identified_is_named(fitted):
    def model(k, gain, bound, t0, idle, coh):
        return monkey(k * gain, bound, t0, coh)

    with pytest.warns(UserWarning, match="not identified"):
        ranges = RANGES | {"gain": (0.1, 5), "idle": (0, 1)}
        fit = se.fit(model, MONKEY, ranges, 2, 0.02, **NAMES)
    assert fit.notes == dict.fromkeys(["k", "gain", "idle"], "not identified")
    assert fit.stderr["bound"] == approx(fitted.stderr["bound"], rel=0.1)


def test_fits_are_compared(fitted, groups):
    ranges = {"v": (0, 3), "bound": (0.3, 3), "t0": (0, 0.6)}
    alone = se.fit(lambda v, bound, t0, size: group(v, bound, t0, 0, size), groups, ranges)
    social = se.fit(group, groups[::-1], ranges | {"w": (-2, 2)})
    table = se.compare_fits({"alone": alone, "social": social})
    assert table["parameters"].to_dict() == {"social": 4, "alone": 3}
    assert table["delta_aic"].tolist() == approx([0, alone.aic - social.aic])
    with pytest.raises(ValueError, match="same responses"):
        se.compare_fits({"alone": alone, "monkey": fitted})
    axes = social.plot().axes
    assert {ax.get_title() for ax in axes} > {"size = 2", "size = 4"}
    assert [len(x.get_xdata()) for x in axes[0].lines if x.get_marker() == "o"] == [2, 4]
    plt.close("all")


def test_a_simulation_can_be_fitted_again(fitted):
    again = fitted.simulate(2, seed=1)
    assert again.equals(fitted.simulate(2, seed=1))
    assert again["coh"].value_counts().equals(2 * MONKEY["coh"].value_counts())
    refit = se.fit(monkey, again, RANGES, 2, 0.02, **NAMES)
    assert all(abs(refit.values[x] - fitted.values[x]) < 3 * refit.stderr[x] for x in RANGES)


PAIR = se.clique(2, monkey(1, 1, 0.3, 1))
GOOD = table_of([[(1, 0.6), (-1, 0.9)], [(1, 0.7), (0, math.nan)]]).set_axis([10, 11, 12, 13])


def changed(row, **cells):
    data = GOOD.astype(dict.fromkeys(cells, object))
    data.loc[row, list(cells)] = list(cells.values())
    return data


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (GOOD.drop(11), "trial 0 has no row for agent 1"),
        (changed(11, agent=0), "row 11: trial 0 already has a row for agent 0"),
        (changed(11, agent="Bo"), "row 11: the network has no agent 'Bo'"),
        (changed(11, agent=None), "row 11: 'agent' is missing"),
        (changed(12, trial=None), "row 12: 'trial' is missing"),
        (changed(12, choice=2), "row 12: 'choice' is 2"),
        (changed(12, choice=0), "row 12: .* no response, but 'time' is 0.7"),
        (changed(12, choice=None), "row 12: .* no response, but 'time' is 0.7"),
        (changed(12, time=None), "row 12: 'time' must be a positive number"),
        (changed(12, time=-0.2), "row 12: 'time' must be a positive number"),
        (changed(12, time="0,7"), "row 12: 'time' must be a positive number, not '0,7'"),
        (changed(12, time=2.5), "row 12: 'time' is 2.5, which is after deadline=2"),
        (changed(11, state=-1), "row 11: 'state' changes within trial 0"),
        (changed(11, state=0), "row 11: 'state' must stand for"),
        (GOOD.assign(time=GOOD["time"] * 1000), "row 10: .* milliseconds"),
        (GOOD.assign(time=pd.to_timedelta(GOOD["time"], "s")), "'time' must hold numbers"),
        *((GOOD.drop(columns=x), f"need one column '{x}'") for x in GOOD),
        (GOOD[:0], "some rows"),
    ],
)
def test_bad_data_is_named(data, message):
    with pytest.raises(ValueError, match=message):
        se.log_likelihood(PAIR, data, se.Drift(1), deadline=2)


def test_more_bad_data():
    with pytest.raises(ValueError, match="row 13: no response needs a deadline"):
        se.log_likelihood(PAIR, GOOD, se.Drift(1))
    with pytest.raises(ValueError, match="'rt' looks like milliseconds"):
        se.fit(monkey, MONKEY.assign(rt=MONKEY["rt"] * 1000), RANGES, **NAMES)
    with pytest.raises(ValueError, match="row 10: 'time' is 0.6, but these agents count steps"):
        se.log_likelihood(
            se.clique(2, se.Agent(se.Observations.walk(0.4, 0.2), -1, 1)), GOOD, deadline=2
        )
    with pytest.raises(ValueError, match="pass deadline="):
        se.log_likelihood(PAIR, GOOD[:2], se.Drift(1), lapse=0.1)


def test_a_model_may_keep_time_in_milliseconds():
    agent = se.Agent(diffusion(1e-3, math.sqrt(1e-3), assumed=5e-4), -1, 1, nondecision=300)
    data = table_of([[(1, 0.6)], [(-1, 0.9)]])
    slow = se.log_likelihood(agent, data.assign(time=data["time"] * 1000))
    assert (slow + math.log(1000)).tolist() == approx(
        se.log_likelihood(PAIR.kinds[0], data).tolist()
    )


def test_a_response_that_nothing_could_give_is_named():
    data = MONKEY[:300].copy()
    data.loc[data.index[7], "rt"] = 0.02
    with pytest.raises(ValueError, match=f"row {data.index[7]}: no parameters .* lapse="):
        se.fit(monkey, data, RANGES | {"t0": (0.1, 0.5)}, **NAMES)
    assert se.fit(monkey, data, RANGES | {"t0": (0.1, 0.5)}, 2, 0.02, **NAMES).values["t0"] > 0.2


def test_names_and_codes_can_be_given():
    sides = {1: "right", -1: "left", 0: None}
    data = GOOD.assign(choice=GOOD["choice"].map(sides), state="right", agent=["Al", "Bo"] * 2)
    data = data.rename(columns={"time": "RT", "trial": "round", "agent": "who"})
    network = se.Network(PAIR.kinds[0], [("Bo", "Al"), ("Al", "Bo")])
    given = {"columns": {"time": "RT", "trial": "round", "agent": "who"}}
    found = se.log_likelihood(
        network, data, se.Drift(1), 2, **given, choices={"right": 1, "left": -1}
    )
    assert found.equals(se.log_likelihood(PAIR, GOOD, se.Drift(1), 2))


@pytest.mark.parametrize(
    ("ranges", "data", "message"),
    [
        (RANGES | {"drift": (0, 1)}, MONKEY, "no argument 'drift'"),
        (RANGES | {"k": (5, 1)}, MONKEY, "range of k"),
        (RANGES | {"bound": (-3, 1)}, MONKEY, "the model failed at .*'bound'"),
        (RANGES, MONKEY.drop(columns="coh"), "'coh' is neither a parameter nor a column"),
        (RANGES, MONKEY.assign(coh=MONKEY["coh"].shift()), "row 0: 'coh' is missing"),
    ],
)
def test_bad_models_are_named(ranges, data, message):
    with pytest.raises(ValueError, match=message):
        se.fit(monkey, data, ranges, 2, 0.02, **NAMES)


def test_the_manuals_example(capsys):
    (example,) = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/fitting.md").read_text("utf-8"), re.S
    )
    exec(example, names := {})
    fit, truth = names["fit"], {"drift": 0.8, "threshold": 1.6, "strength": 1.1}
    assert all(abs(fit.values[x] - truth[x]) < 3 * fit.stderr[x] < 0.5 for x in truth)
    assert "200 trials" in capsys.readouterr().out


def test_the_search_is_not_trapped_by_the_cliffs_of_a_delay():
    """A simplex alone stopped ten log units short on these trials."""

    def model(v, bound, t0, spread):
        delay = (t0 - spread / 2, t0 + spread / 2)
        return se.clique(5, se.Agent(diffusion(v), -2 * v * bound, 2 * v * bound, 0, delay))

    rng = np.random.default_rng(1001)
    shown = draw(model(0.8, 1, 0.3, 0.2), se.Bayes(), states := rng.choice([1, -1], 60), rng)
    data = table_of(np.stack([shown.choices * states[:, None], shown.times], axis=2))
    fit = se.fit(
        model, data, {"v": (0.1, 3), "bound": (0.3, 3), "t0": (0.15, 0.6), "spread": (0.05, 0.3)}
    )
    at_true_delays = model(fit.values["v"], fit.values["bound"], 0.3, 0.2)
    assert fit.log_likelihood > se.log_likelihood(at_true_delays, data).sum() - 1
    assert abs(fit.values["spread"] - 0.2) < 3 * fit.stderr["spread"] < 0.06


def kicked(v, t0):
    agent = se.Agent(diffusion(v, assumed=0.5), -1, 1, nondecision=(t0 - 0.1, t0 + 0.1))
    return se.clique(3, agent), se.Kick(0.5)


@pytest.mark.parametrize("start", [0.27, 0.285, 0.315, 0.33])
def test_a_rough_parameter_is_not_left_on_a_ledge(start):
    """Its likelihood is a random walk, with a local peak every few errors."""
    data = drawn(*kicked(0.8, 0.3), 1000, 1, deadline=4, lapse=0.01)
    study = Study(kicked, Table(data, 4, None, None), {"v": (0, 2), "t0": (0.1, 1.1)}, 0.01)
    logs = study.logs()
    peak = search.improve(logs, np.array([0.4, start - 0.1]), np.full(2, 0.01), None, last=True)
    assert peak.rough.tolist() == [False, True]
    on_a_grid = max(logs(np.array([peak.point[0], x])).sum() for x in np.linspace(0.19, 0.21, 41))
    assert logs(peak.point).sum() > on_a_grid - 0.5


@pytest.mark.parametrize("model", [kicked, lambda v, t0: group(v, 1, t0, 1)])
def test_the_work_of_a_fit_is_in_step_with_the_rows(model, monkeypatch):
    counts, chances = [], Study.chances

    def counted(*arguments):
        counts[-1] += (found := chances(*arguments)).size
        return found

    monkeypatch.setattr(Study, "chances", counted)
    data = drawn(*model(0.8, 0.3), 5000, 2)
    for trials in (500, 5000):
        counts.append(0)
        se.fit(model, data[data["trial"] < trials], {"v": (0, 2), "t0": (0.1, 0.6)})
    assert counts[1] < 10 * counts[0]


@pytest.mark.parametrize("seed", range(4))
def test_stairs_that_run_aslant_are_followed(seed):
    """A threshold in nats is a number of steps that changes with p, so the peak is a ridge."""

    def model(p, nats):
        return se.clique(3, se.Agent(se.Observations.walk(p, 0.2), -nats, nats, 0, (1, 6)))

    data = se.simulate(model(0.3, 2.2), 200, seed).decision_table()
    fit = se.fit(model, data, {"p": (0.21, 0.6), "nats": (0.5, 4)})
    ridge, steps = np.linspace(0.28, 0.32, 21), np.linspace(5.01, 6, 12)
    grid = [[model(p, k * math.log(p / 0.2)) for k in steps] for p in ridge]
    profile = np.array([max(se.log_likelihood(x, data).sum() for x in row) for row in grid])
    assert fit.log_likelihood > profile.max() - 0.5
    width = np.ptp(ridge[profile > profile.max() - 1.92])
    assert width / 1.5 < 2 * 1.96 * fit.stderr["p"] < 2 * width


@pytest.mark.parametrize("seed", range(3))
def test_a_flat_stair_is_an_interval(seed):
    """Every threshold from just over 5 steps to 6 gives the same trials."""

    def model(p, steps):
        walk = se.Observations.walk(p, 0.2)
        return se.Agent(walk, -steps * walk.step, steps * walk.step)

    data = se.simulate(model(0.3, 5.5), 2000, seed).decision_table()
    fit = se.fit(model, data, {"p": (0.21, 0.6), "steps": (1, 12)})
    value, margin = fit.values["steps"], 1.96 * fit.stderr["steps"]
    assert margin == approx(max(value - 5, 6 - value), abs=0.05)


def test_low_cliffs_are_searched_too():
    """Taken for smooth, the delay's two ends stopped far from the truth with small errors."""

    def model(v, bound, bias, least, spread, w, rule=se.Kick):
        agent = se.Agent(diffusion(v, assumed=0.5), -bound, bound, bias, (least, least + spread))
        return se.ring(4, agent), rule(w)

    truth = {"v": 0.7, "bound": 1, "bias": 0.15, "least": 0.25, "spread": 0.15, "w": 0.5}
    ranges = {"v": (0, 3), "bound": (0.6, 3), "bias": (-0.5, 0.5), "least": (0.05, 0.6)}
    ranges |= {"spread": (0.02, 0.4), "w": (-2, 3)}
    data = drawn(*model(**truth), 150, 1, deadline=3, lapse=0.03)
    for rule, cliffs in ((se.Kick, [0, 0, 0, 1, 1, 0]), (se.Drift, [0] * 6)):
        study = Study(partial(model, rule=rule), Table(data, 3, None, None), ranges, 0.03)
        assert study.cliffs(np.full(6, 0.5)).tolist() == cliffs
    network, rule = model(**truth)
    at_truth = se.log_likelihood(network, data, rule, 3, 0.03).sum()
    assert se.fit(model, data, ranges, 3, 0.03).log_likelihood > at_truth
