import tracemalloc

import networkx as nx
import numpy as np
import pandas as pd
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
    assert se.solve(network.with_agents(lambda _: HASTY)).mean_time["ann"] == exact.mean_time["ann"]
    assert network.with_agents(lambda _: HASTY).labels == ("ann", "bo", ("c", 1))
    with pytest.raises(KeyError, match="0"):
        exact.p_correct[0]


def test_number_labels_need_not_be_positions():
    exact = se.solve(se.Network(AGENT, [(5, 1)]))
    assert exact.mean_time[5] == pytest.approx(5.6) and exact.mean_time[1] < 5


@pytest.mark.parametrize("edge", [(1, 0), (2, 1), (np.int64(7), np.int64(3))])
def test_a_list_of_agents_must_not_depend_on_the_order_of_numbered_nodes(edge):
    with pytest.raises(ValueError, match="Pass a dict"):
        se.Network([HASTY, AGENT], nx.DiGraph([edge]))
    assert len(se.Network([AGENT, AGENT], nx.DiGraph([edge]))) == 2
    by_name = se.solve(se.Network([AGENT, HASTY], nx.DiGraph([("z", "a")])))
    assert by_name.mean_time["z"] == pytest.approx(5.6)


@pytest.mark.parametrize("make", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
def test_a_graph_s_edges_are_the_graph(make):
    graph = make([("b", "a"), ("a", "c")])
    whole = se.Network(AGENT, graph)
    assert len(whole.edges) == (2 if graph.is_directed() else 4)
    for edges in (graph.edges, graph.edges(), graph.edges(data=True), graph.edges.data("w", 2)):
        network = se.Network(AGENT, edges)
        assert (network.labels, network.edges.tolist()) == (whole.labels, whole.edges.tolist())
    graph.add_node("alone")
    assert (len(se.Network(AGENT, graph)), len(se.Network(AGENT, graph.edges))) == (4, 3)


@pytest.mark.parametrize(
    ("edges", "message"),
    [
        ({"US": ["UK"], "UK": ["FR"], "FR": []}, "networkx.DiGraph"),
        (nx.path_graph(3).adj, "networkx.DiGraph"),
        (("a1", "b2"), "pair of labels.*'a1'"),
        ("ab", "'ab'"),
        ([{"a", "b"}], "pair of labels"),
        ([{"from": 0, "to": 1}], "pair of labels"),
        ([("a", "b", "c")], "pair of labels"),
        ([[0, 2], [3, 0]], "adjacency matrix"),
        (np.array([[0, 0.5], [0.5, 0]]), "adjacency matrix"),
        (np.array([[False, True], [False, False]]), "adjacency matrix"),
        ([[0, 1, 0], [1, 0, 1], [0, 1, 0]], "adjacency matrix"),
        (pd.DataFrame([[0, 1], [1, 0]], columns=["ab", "cd"]), "DataFrame"),
    ],
)
def test_edges_that_could_mean_another_graph_are_refused(edges, message):
    with pytest.raises(ValueError, match=message):
        se.Network(AGENT, edges)


def test_weights():
    graph = nx.MultiGraph([(0, 1, {"weight": 2}), (0, 1, {"weight": 0.5}), (1, 2, {})])
    assert se.Network(AGENT, graph).weights.tolist() == [2.5, 2.5, 1, 1]
    unusable = se.Network(AGENT, nx.DiGraph([(0, 1, {"weight": "strong"})]))
    assert se.solve(unusable, rule=se.Kick()).p_correct[0] == pytest.approx(0.9)
    with pytest.raises(ValueError, match="weight.*'strong'"):
        se.solve(unusable, rule=se.Kick(weighted=True))


def test_numpy_s_numbers():
    assert len(se.clique(np.array([3, 7]), [AGENT, HASTY])) == 10
    assert len(se.line(2, np.array([AGENT, HASTY])).kinds) == 2
    sizes = [len(se.clique(size, AGENT)) for size in np.geomspace(2, 1024, 10)]
    assert sizes == [2**k for k in range(1, 11)]
    walk = se.Observations.walk(np.float32(0.6), np.float32(0.4))
    assert walk == se.Observations.walk(0.6, 0.4)
    assert se.Observations.walk(np.float32(2 / 3), np.float32(1 / 3)).f_plus[1] == 0
    assert se.Observations(np.float32([1, 1, 1]) / 3, np.float32([1, 2, 4]) / 7).drift > 0
    for steps in range(1, 40):
        narrow = np.float32(steps) * walk.step
        assert se.Agent(walk, -narrow, narrow).upper == steps * walk.step
    with pytest.raises(ValueError, match="too few digits"):
        se.Kick(np.float32(7) * walk.step)
    assert se.Kick(np.float32(0.1)).size == 0.1


def test_many_kinds():
    weak = se.Observations.walk(0.21, 0.2)
    agents = [se.Agent(weak, -2 - i / 1e4, 2) for i in range(15_000)]
    with pytest.raises(se.TooLargeError, match="fewer kinds of agent.*15,000"):
        se.simulate(se.clique(len(agents), agents), 2)
    agents = [walker(0.4 + i / 1e6, 0.2, -2, 2) for i in range(1500)]
    agents[0] = se.Agent(se.Observations.gaussian(1, 1), -0.01, 0.01)  # over 2,000 moves
    tracemalloc.start()
    se.simulate(se.ring(len(agents), agents), 2, rule=se.Kick())
    assert tracemalloc.get_traced_memory()[1] < 2e7
    tracemalloc.stop()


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
    assert unmoved.mean_agent_time.value == pytest.approx(5.6, rel=0.005)
    assert kicked.mean_agent_time.high < alone.mean_agent_time.low


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: se.Agent(AGENT.observations, 1, 2), "lower must be negative.*not 1"),
        (lambda: se.Agent(AGENT.observations, -1, 301), "301"),
        (lambda: se.Agent(AGENT.observations, -np.inf, np.inf), "only one threshold"),
        (lambda: se.Agent(AGENT.observations, np.inf, 1), "inf"),
        (lambda: se.Agent(AGENT.observations, -1, 2, bias=2), "bias=2.0 and upper=2"),
        (lambda: se.solve(se.Agent(AGENT.observations, -1, np.inf)), "deadline="),
        (lambda: se.trace(se.Agent(AGENT.observations, -np.inf, 1), deadline=np.inf), "deadline="),
        (lambda: se.solve(AGENT, deadline=0.5), "deadline.*0.5"),
        (lambda: se.solve(AGENT, deadline=-3), "deadline.*-3"),
        (lambda: se.Mixture([AGENT, HASTY], [0.5, 0.6]), r"shares.*\[0.5, 0.6\]"),
        (lambda: se.Mixture([AGENT, HASTY], [1]), "2 types"),
        (lambda: se.Mixture(AGENT), "list of Agents"),
        (lambda: se.Mixture.binned(lambda x: AGENT, [1, 2]), "a distribution"),
        (lambda: se.Mixture.binned(lambda x: walker(0.4, 0.2, -x, x), np.log, 1), "bin at -0.693"),
        (lambda: se.best_threshold(AGENT, se.Payoffs(), thresholds=2), "list of some, not 2"),
        (lambda: se.Drift(-1e7), "strength.*-10000000"),
        (lambda: se.Payoffs(delay=-1), "delay.*-1"),
        (lambda: se.solve(AGENT).reward_rate(1), "Payoffs"),
        (lambda: se.solve(AGENT).p_false_alarm, 'state="both"'),
        (lambda: se.solve(AGENT).time_quantile(50), "q must be.*50"),
        (lambda: se.simulate(AGENT, 9).kth_time(2), "k must be.*2"),
        (lambda: se.simulate(se.clique(2, AGENT), 9).claimed_accuracy, "agentwise"),
        (lambda: se.solve(se.line(2, [AGENT, HASTY])).by_type(), "name one"),
        (lambda: se.trace(AGENT, state="both"), "one state"),
        (lambda: se.solve(AGENT, method="agentwise"), "one of alone, clique.*'agentwise'"),
        (lambda: se.solve(se.ring(3, AGENT), method="tree"), "method='tree' needs.*no cycle"),
        (lambda: se.simulate(AGENT, threads=0), "threads"),
        (lambda: se.Network([AGENT] * 2, [(0, 2)]), "names 2"),
        (lambda: se.Network([AGENT] * 2, [(1, 1)]), "itself"),
        (lambda: se.Network([AGENT] * 2, [0, 1]), "pair of labels"),
        (lambda: se.Network([]), "number of agents"),
        (lambda: se.Network([AGENT, 3]), "not 3"),
        (lambda: se.Network([AGENT], nx.path_graph(3)), "3 nodes"),
        (lambda: se.line(2.5, AGENT), "2.5"),
        (lambda: se.clique(10**9 + 1, AGENT), "1000000001"),
        (lambda: se.star(3, AGENT, "up"), "'up'"),
        (lambda: se.Kick(-1e7), "-10000000"),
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
