"""Split a sweep's points into jobs by their expected cost."""

import socialevidence as se

from ..point import Point


def seconds(point: Point, network: se.Network) -> float:
    """A rough cost. It decides only where jobs are cut, which changes no result."""
    steps = max(kind.mean_steps() for kind in network.kinds)
    width = sum(kind.width for kind in network.kinds)
    if point["method"] != "simulate":
        return 0.002 + 1e-9 * steps * (300 + width) * min(network.size, 1000) ** 0.5 * 20
    # Few trials of a clique go on for long after the first decision, and fewer in a large one.
    per_step = 0.005 / network.size**0.5 if network.is_clique else 0.005 * network.size
    return 0.002 + 1e-6 * point["trials"] * (0.3 + steps * per_step)


def split(points: list[Point], costs: list[float], job_seconds: float) -> list[list[Point]]:
    """Runs of points, each costing at most `job_seconds` unless one point alone costs more."""
    jobs: list[list[Point]] = []
    spent = job_seconds
    for point, cost in zip(points, costs, strict=True):
        if spent + cost > job_seconds:
            jobs.append([])
            spent = 0
        jobs[-1].append(point)
        spent += cost
    return jobs
