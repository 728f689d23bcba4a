"""Every method against the definition, over the first few steps."""

import networkx as nx
import numpy as np
import pytest
from brute_force import decisions
from helpers import assert_sample_matches, walker

import socialevidence as se

EVEN, UNEVEN = walker(3 / 7, 1 / 7, -2, 2), walker(0.5, 0.3, -1.2, 2.6)
BINARY = walker(0.7, 0.3, -2, 3)
LOPSIDED = se.Agent(se.Observations([0.4, 0.3, 0.3], [0.1, 0.3, 0.6]), -1.5, 1.5)
TRIADS = nx.algorithms.triads.TRIAD_NAMES


def check(network, steps, rule):
    weight, time, choice = decisions(network, steps, rule)
    for state, chance in zip((1, -1), weight, strict=True):
        exact = se.solve(network, state, rule)

        def assert_law(ours, times, where, chance=chance):
            expected = np.bincount(times[where], chance[where], steps + 1)
            np.testing.assert_allclose(
                np.append(ours, [0] * steps)[: steps + 1], expected, atol=1e-12
            )

        for i, label in enumerate(network.labels):
            for side in (1, -1):
                assert_law(exact.time_distribution(label, side), time[i], choice[i] == side)
        assert_law(exact.last_time_distribution, time.max(axis=0), time.all(axis=0))
        first = np.where(time > 0, time, steps).min(axis=0)
        assert_law(exact.first_time_distribution, first, time.any(axis=0))
    assert_sample_matches(se.simulate(network, 20_000, 1, -1, rule), exact)


@pytest.mark.parametrize("name", TRIADS)
@pytest.mark.parametrize("rule", [se.Bayes(), se.Kick()], ids=repr)
def test_every_graph_of_three(name, rule):
    check(se.Network(EVEN, nx.triad_graph(name)), 3, rule)


@pytest.mark.parametrize("name", TRIADS[3:])
def test_unlike_agents(name):
    check(se.Network([UNEVEN, LOPSIDED, EVEN], nx.triad_graph(name)), 3, se.Bayes())


@pytest.mark.parametrize("rule", [se.Bayes(), se.Kick(), se.Kick(0.4), se.Isolated()], ids=repr)
@pytest.mark.parametrize(
    ("network", "steps"),
    [
        (se.line(2, UNEVEN), 5),
        (se.line(4, BINARY), 4),
        (se.clique(2, UNEVEN), 5),
        (se.clique(3, LOPSIDED), 3),
        (se.clique(4, BINARY), 4),
        (se.clique([2, 1], [UNEVEN, EVEN]), 3),
        (se.star(3, UNEVEN), 3),
    ],
)
def test_shapes_and_rules(network, steps, rule):
    check(network, steps, rule)


def test_ring_of_four():
    weight, time, choice = decisions(ring := se.ring(4, EVEN), 3, se.Bayes())
    exact = se.solve(ring)
    expected = np.bincount(time[0], weight[0] * (choice[0] == 1))
    np.testing.assert_allclose(exact.time_distribution(0, 1)[:4], expected, atol=1e-12)
    np.testing.assert_allclose(exact.p_correct, exact.p_correct[0], atol=1e-12)
    assert exact.unresolved < 1e-12


def test_waves_in_a_clique_match_stepping_every_agent():
    clique, rows = se.clique(9, walker(0.3, 0.2, -4, 4)), []

    def keep(run):
        time, rounds, right = np.array(run.time), np.array(run.round), np.array(run.choice) == 1
        wave = np.where(time == time.min(), rounds, np.inf)
        rows.append([(wave == k).sum() for k in range(3)] + [right[wave == 0].mean()])
        assert [len(choices) for choices in [*run.waves, [], []][:3]] == rows[-1][:3]
        rows[-1] += [(right & (wave <= 1)).mean(), (right & (wave < np.inf)).mean()]
        return len(rows) == 4000

    se.trace(clique, seed=1, where=keep)
    sample = se.simulate(clique, 200_000, seed=1)
    names = ["first_deciders", "first_wave", "second_wave", "first_decider_accuracy"]
    names += ["correct_after_first_wave", "correct_after_equilibration"]
    for name, values in zip(names, np.transpose(rows), strict=True):
        error = values.std() / np.sqrt(len(values))
        assert abs(values.mean() - getattr(sample, name).value) < 4.5 * error, name
