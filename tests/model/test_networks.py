import networkx as nx
import numpy as np
import pytest
from helpers import assert_near, assert_sample_matches, walker

import socialevidence as se

AGENT, HASTY = walker(3 / 7, 1 / 7, -2, 2), walker(0.4, 0.2, -1, 1)


def test_labels_are_kept():
    graph = nx.DiGraph([("ann", "bo"), ("bo", ("c", 1))])
    network = se.Network({"ann": HASTY, "bo": AGENT, ("c", 1): AGENT}, graph)
    exact, plain = se.solve(network), se.solve(se.line(3, [HASTY, AGENT, AGENT]))
    assert exact.p_correct["c", 1] == plain.p_correct[2] == plain.p_correct[-1]
    assert list(exact.table()["agent"]) == ["ann", "bo", ("c", 1)]
    assert set(se.trace(network, 1).table()["agent"]) == set(graph)
    with pytest.raises(KeyError, match="0"):
        exact.p_correct[0]


def test_number_labels_need_not_be_positions():
    exact = se.solve(se.Network(AGENT, [(5, 1)]))
    assert exact.mean_time[5] == pytest.approx(5.6) and exact.mean_time[1] < 5
    reversed_nodes = se.Network([HASTY, AGENT], nx.DiGraph([(1, 0)]))
    assert se.solve(reversed_nodes).mean_time[1] == pytest.approx(5.6)


def test_undirected_and_repeated_edges():
    assert se.Network(AGENT, nx.complete_graph(5)).is_clique
    assert se.Network(AGENT, [(0, 1), (0, 1)]).edges.tolist() == [[0, 1]]


def test_shapes():
    assert se.ring(3, AGENT).edges.tolist() == [[0, 1], [1, 2], [2, 0]]
    assert se.star(3, AGENT).edges.tolist() == [[0, 2], [1, 2]]
    assert se.star(3, AGENT, "out").edges.tolist() == [[2, 0], [2, 1]]
    assert len(se.clique([3, 10**9 - 3], [HASTY, AGENT])) == 10**9


def test_a_long_line_and_a_large_tree():
    agent = walker(0.5, 0.2, -2, 3)
    for network in (
        se.line(1000, agent),
        se.Network(agent, nx.bfs_tree(nx.random_labeled_tree(1000, seed=1), 0)),
    ):
        exact, sample = se.solve(network), se.simulate(network, 1500, seed=1)
        assert exact.unresolved < 1e-12
        assert_near(sample.fraction_correct, exact.fraction_correct)
        assert_near(sample.mean_time[999], exact.mean_time[999])


def test_whole_group_figures_on_a_longer_line():
    network = se.line(8, [walker(0.5, 0.2, -1, 3), HASTY] * 4)
    assert_sample_matches(se.simulate(network, 100_000, seed=1), se.solve(network))


def test_a_hub_that_watches_a_thousand():
    leaf = walker(0.3, 0.2, -2, 2)
    sample = se.simulate(se.star(1001, leaf), 2000, seed=1)
    # About 90 leaves choose H+ at the second step, and 40 choose H-.
    own_start = 0.2**2
    assert_near(sample.p_correct[1000], 1 - own_start)
    assert sample.mean_time[1000].value == 2
    assert_near(sample.mean_time[0], se.solve(leaf).mean_time[0])


def test_kinds_in_a_huge_clique():
    careful = walker(3 / 7, 1 / 7, -40, 40)
    sample = se.simulate(se.clique([10**6, 10**9 - 10**6], [HASTY, careful]), 500, seed=1)
    assert (sample.p_correct[-1].value, sample.mean_last_time.value) == (1, 1)
    assert_near(sample.p_correct[0], 0.8)
    assert list(sample.table()["agents"]) == [10**6, 10**9 - 10**6]


def test_a_hundred_thousand_agents():
    size, rng = 100_000, np.random.default_rng(1)
    edges = rng.integers(size, size=(2 * size, 2))
    network = se.Network([AGENT] * size, edges[edges[:, 0] != edges[:, 1]])
    alone, unmoved, kicked = (
        se.simulate(network, 8, 1, rule=r) for r in (se.Isolated(), se.Kick(0), se.Kick())
    )
    assert alone.fraction_correct.value == pytest.approx(0.9, abs=0.002)
    assert unmoved.mean_agent_time == alone.mean_agent_time
    assert kicked.mean_agent_time.high < alone.mean_agent_time.low


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: se.Agent(AGENT.observations, 1, 2), "lower must be negative.*not 1"),
        (lambda: se.Agent(AGENT.observations, -1, 301), "301"),
        (lambda: se.Agent(AGENT.observations, -1, float("inf")), "inf"),
        (lambda: se.Network([AGENT] * 2, [(0, 2)]), "names 2"),
        (lambda: se.Network([AGENT] * 2, [(1, 1)]), "itself"),
        (lambda: se.Network([AGENT] * 2, [0, 1]), "pair of labels"),
        (lambda: se.Network([]), "number of agents"),
        (lambda: se.Network([AGENT, 3]), "not 3"),
        (lambda: se.Network([AGENT], nx.path_graph(3)), "3 nodes"),
        (lambda: se.line(2.5, AGENT), "2.5"),
        (lambda: se.clique(10**9 + 1, AGENT), "1000000001"),
        (lambda: se.star(3, AGENT, "up"), "'up'"),
        (lambda: se.Kick(-1), "-1"),
        (lambda: se.solve(AGENT, state=0), "state"),
        (lambda: se.solve(AGENT, rule=se.Bayes), "rule"),
        (lambda: se.solve("pair"), "'pair'"),
        (lambda: se.simulate(AGENT, trials=0), "trials"),
        (lambda: se.simulate(AGENT, seed=-1), "seed"),
        (lambda: se.trace(se.clique(10**9, AGENT)), "simulate"),
        (lambda: se.trace(AGENT, where=lambda run: False, trials=5), "none of trials=5"),
    ],
)
def test_bad_arguments(make, message):
    with pytest.raises(ValueError, match=message):
        make()
