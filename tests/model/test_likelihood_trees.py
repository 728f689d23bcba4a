"""Bayesian agents with hidden neighbours, whose worths the engine supplies."""

import numpy as np
import pandas as pd
import pytest

import socialevidence as se
from socialevidence.fitting import likelihood, trees
from socialevidence.fitting.data import Table

approx = pytest.approx


def agent(upper=1.2, bias=0, drift=0.8, assumed=None):
    seen = se.Observations.diffusion(drift, assumed=assumed)
    return se.Agent(seen, -1.2, upper, bias, nondecision=(0.2, 0.35))


@pytest.mark.parametrize("lapse", [0, 0.1])
@pytest.mark.parametrize("assumed", [None, 0.5])
@pytest.mark.parametrize("leaning", [{}, {"upper": 2, "bias": -0.3}], ids=repr)
def test_with_nobody_hidden_it_is_the_likelihood_with_no_lattice(leaning, assumed, lapse):
    data = se.simulate(se.star(3, agent(**leaning)), 150, 1, "both", deadline=2).decision_table()
    star = se.star(3, agent(**leaning, assumed=assumed))
    shown, _ = Table(data, 2, None, None).arrange(star, np.arange(150))
    heard = trees.under_bayes(star, [[], [], [0, 1]], shown, lapse, 2)
    ours = likelihood._along(star, shown, heard)
    gaps = np.log(ours / likelihood._without_lapses(star, se.Bayes(), shown, 2, lapse))
    assert abs(gaps).mean() < 0.002 and abs(gaps).max() < 0.1


@pytest.mark.parametrize("leaning", [{}, {"upper": 2}], ids=repr)
def test_the_end_of_a_line_responds_as_its_likelihood_says(leaning):
    """Averaged over what its neighbour shows, the last agent's chance of silence is `solve`'s."""
    line, deadline = se.line(3, agent(**leaning)), 0.9
    data = se.simulate(line, 4000, 1, deadline=deadline).decision_table()
    data.loc[data["agent"] == 2, ["choice", "time"]] = 0, np.nan
    shown, _ = Table(data, deadline, None, None).arrange(line, np.arange(4000))
    silent = likelihood.chances(line, se.Bayes(), shown, deadline, 0)[:, 2]
    error = silent.std() / 4000**0.5
    assert silent.mean() == approx(se.solve(line, deadline=deadline).p_undecided[2], abs=4 * error)


def test_a_choice_is_worth_the_ratio_of_its_marginal_chances():
    """It is more than the threshold, since the hidden agent may have caused it (section 6.3)."""
    plus, minus = (se.solve(se.line(2, agent()), state) for state in (1, -1))
    chances = [np.interp(0.9, x.times, x.time_distribution(1, 1)) for x in (plus, minus)]
    assert (worth := np.log(chances[0] / chances[1])) > agent().upper

    def last_factor(times, rule):
        size = len(times)
        data = pd.DataFrame(
            {"trial": 0, "agent": range(size), "state": 1, "choice": 1, "time": times}
        )
        whole, rest = (
            se.log_likelihood(se.line(n, agent()), data[:n], rule) for n in (size, size - 1)
        )
        return (whole - rest)[0]

    kicked = last_factor([0.9, 1.2], se.Kick(worth))
    assert last_factor([0.6, 0.9, 1.2], se.Bayes()) == approx(kicked, abs=0.002)


def test_a_line_s_parameters_are_recovered():
    def model(drift, upper):
        return se.line(3, se.Agent(se.Observations.diffusion(drift), -upper, upper, 0, (0.2, 0.35)))

    data = se.simulate(model(0.8, 1.2), 400, 1, "both").decision_table()
    fit = se.fit(model, data, {"drift": (0.3, 2), "upper": (0.5, 3)})
    for name, truth in (("drift", 0.8), ("upper", 1.2)):
        assert abs(fit.values[name] - truth) < 3 * fit.stderr[name] < 0.4 * truth


def test_several_hidden_neighbours_are_refused():
    network = se.Network(agent(), [(0, 2), (1, 2), (2, 3)])
    data = pd.DataFrame({"trial": 0, "agent": range(4), "state": 1, "choice": 1, "time": 0.7})
    with pytest.raises(ValueError, match="one hidden neighbour, but agent 2 has 2"):
        se.log_likelihood(network, data)


def test_a_line_of_walks_may_run_long():
    """Over what its neighbour shows, the last agent's mean chance of silence is `solve`'s."""
    walk = se.Observations.walk(0.21, 0.2)
    line = se.line(3, se.Agent(walk, -30 * walk.step, 40 * walk.step, nondecision=(5, 20)))
    data = se.simulate(line, 500, 1, deadline=2500).decision_table()
    data.loc[data["agent"] == 2, ["choice", "time"]] = 0, np.nan
    shown, _ = Table(data, 2500, None, None).arrange(line, np.arange(500))
    silent = likelihood.chances(line, se.Bayes(), shown, 2500, 0)[:, 2]
    exact = se.solve(line, deadline=2500).p_undecided[2]
    assert silent.mean() == approx(exact, abs=4 * silent.std() / 500**0.5)
