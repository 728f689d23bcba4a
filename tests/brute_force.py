"""The model from its definition: every sequence of observations, with no lattice and no filter.

An agent's belief is the log-ratio of the probabilities of all sequences that look the same to it.
"""

import networkx as nx
import numpy as np

import socialevidence as se


def decisions(network, steps, rule):
    """Each sequence's probabilities [H+, H-], and each agent's time (0 if none) and choice."""
    agents = [network.kinds[k] for k in network.kind_of()]
    n = len(agents)
    graph = nx.DiGraph(network.edges.tolist())
    graph.add_nodes_from(range(n))
    blocks = nx.condensation(graph)
    components = [sorted(blocks.nodes[c]["members"]) for c in nx.topological_sort(blocks)]
    weight, belief = np.ones((2, 1)), np.zeros((n, 1))
    time, choice, knows = np.zeros((3, n, 1), int)
    kicked = np.zeros((n, 1))

    def learn(i, news):
        knows[i] = np.unique(knows[i] * 1000 + news + 1, return_inverse=True)[1]

    def decide(i, t):
        undecided = choice[i] == 0
        choice[i, undecided & (belief[i] + kicked[i] >= agents[i].upper - 1e-9)] = 1
        choice[i, undecided & (belief[i] + kicked[i] <= agents[i].lower + 1e-9)] = -1
        new = undecided & (choice[i] != 0)
        time[i, new] = t
        return new.any()

    def look(i, seen):
        for j in graph.predecessors(i):
            learn(i, seen[j])
        if isinstance(rule, se.Bayes):
            plus, minus = (np.bincount(knows[i], w)[knows[i]] for w in weight)
            belief[i] = np.log(plus / minus)
        elif isinstance(rule, se.Kick):
            kicked[i] = 0
            for j in graph.predecessors(i):
                own = np.select([seen[j] > 0, seen[j] < 0], [agents[j].upper, agents[j].lower])
                kicked[i] += own if rule.size is None else rule.size * seen[j]

    for t in range(1, steps + 1):
        for i, agent in enumerate(agents):
            f = np.array([agent.observations.f_plus, agent.observations.f_minus])
            f = f[:, f[0] > 0]
            outcome = np.tile(np.arange(f.shape[1]), weight.shape[1])
            weight, belief, time, choice, knows, kicked = (
                np.repeat(x, f.shape[1], axis=1)
                for x in (weight, belief, time, choice, knows, kicked)
            )
            weight *= f[:, outcome]
            belief[i] += np.log(f[0] / f[1])[outcome]
            learn(i, outcome)
            decide(i, t)
        for members in components:
            anyone = True
            while anyone:
                seen = choice.copy()
                for i in members:
                    look(i, seen)
                anyone = max([decide(i, t) for i in members])
    return weight, time, choice
