"""The order in which agents exchange social evidence."""

import numpy as np

from ..model.networks import Network
from .kernels.jit import Array


def component_of(network: Network) -> Array:
    """Each agent's strongly connected component, numbered upstream first."""
    from scipy.sparse import csr_array  # slow to import, and trees and cliques do without
    from scipy.sparse.csgraph import connected_components

    watched, watcher = network.edges.T
    graph = csr_array((np.ones(len(watched)), (watcher, watched)), shape=(network.size,) * 2)
    # A depth-first search closes a component only after all that it reaches.
    labels: Array = connected_components(graph, connection="strong")[1]
    assert (labels[watched] <= labels[watcher]).all()
    return labels
