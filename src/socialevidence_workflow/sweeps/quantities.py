"""What any sweep can ask for: the library's quantities, and tables over time, type or threshold."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

import socialevidence as se

from .arguments import ARGUMENTS
from .catalogue import Catalogue, Method, Quantity
from .jobs import mean_steps
from .point import Point, rule_of, seating
from .run import Row, Run, exact, row_of

_SMALL = 4  # up to this many agents, solve gives whole-group figures unasked
_LONE_TIMES = 5  # how far a diffusion's distribution goes by default, in a lone agent's mean times
_COVERED = 0.99  # of the decisions, in continuous time
_Z = 1.959964  # a 95% interval, in standard errors
_BOTH, _SEARCH = ("solve", "simulate"), ("best_threshold",)
_SOLVERS = ("alone", "clique", "tree", "histories")
_SAMPLERS = ("clique", "tree", "histories", "agentwise", "nearbayes")
_STATE_NEEDED = {"p_hit": 1, "hit_rate": 1, "p_false_alarm": -1, "false_alarm_rate": -1}


def always(point: Point, network: se.Network) -> bool:
    return True


def _called_for(name: str, point: Point) -> bool:
    """Whether one of the file's keys makes this quantity of interest."""
    if name.endswith("_undecided"):
        return point["deadline"] is not None
    if name in ("claimed_accuracy", "true_accuracy"):  # an approximation shows its error
        return point["rule"] == "nearbayes"
    return name == "reward_rate" and "payoffs" in point["arguments"]


def _check_library(name: str, point: Point, network: se.Network) -> None:
    """Refuse now what the library would refuse once the trials had run."""
    state = _STATE_NEEDED.get(name)
    if state and point["state"] not in (state, "both"):
        raise ValueError(f"this needs state: {state} or state: both, not state: {point['state']}")
    if name == "claimed_accuracy" and network.is_clique and point["algorithm"] in (None, "clique"):
        rule = rule_of(point)
        if rule.solvable and not (rule.weighted and network.has_weights):
            stepped = "histories, for a few agents" if rule.infers else "agentwise"
            raise ValueError(f"a clique is sampled without beliefs, so add algorithm: {stepped}")


def of_library(name: str) -> Quantity:
    declared = se.QUANTITIES[name]
    by_agent, joint = declared.scope.name == "AGENT", declared.scope.name == "GROUP"
    argument = ARGUMENTS.get(declared.argument)

    def rows(run: Run, name: str) -> list[Row]:
        found = getattr(run.result, name)
        if argument:
            return [
                row_of(found(argument.make(x)), **{argument.column: x} if argument.column else {})
                for x in run.point["arguments"][declared.argument]
            ]
        if by_agent:
            return [row_of(found[label], agent=agent) for agent, label in run.agents.items()]
        return [row_of(found)]

    def usual(point: Point, network: se.Network) -> bool:
        if not (declared.usual or _called_for(name, point)) or point["method"] == "trace":
            return False
        cheap = network.size <= _SMALL or network.is_clique or point["rule"] == "isolated"
        return point["method"] == "simulate" or not joint or cheap

    # Beside a realisation, an exact whole-group figure says how typical it is.
    methods = (*declared.calls, "trace") if joint and "solve" in declared.calls else declared.calls
    by = ("agent",) if by_agent else (argument.column,) if argument and argument.column else ()
    check = partial(_check_library, name)
    return Quantity(name, declared.label, methods, rows, by, usual, check, declared.argument)


def _last_step(point: Point, network: se.Network) -> int:
    """Where a distribution over time ends."""
    dt, agents = network.dt or 1, [x for kind in network.kinds for x in kind.types]
    if point["until"] is not None:
        last = point["until"] / dt
    elif not network.dt:
        last = point["steps"]
    elif any(math.isinf(x.upper - x.lower) for x in agents):
        last = math.inf
    else:  # under H+ alone, an agent that leans toward it would seem quick
        unbiased = (replace(x, bias=0) for x in agents)
        last = _LONE_TIMES * max(map(mean_steps, (*agents, *unbiased)))
        last += max(x.delays[1] for x in agents) / dt
    return max(math.floor(min(last, (point["deadline"] or math.inf) / dt) + 1e-9), 1)


def _last_time(run: Run) -> float:
    """Where a distribution over continuous time ends. A group may be far quicker than one agent."""
    until, deadline = run.point["until"], run.point["deadline"] or math.inf
    if until is None:
        made = [run.result.time_distribution(label).cumsum() for label in run.agents.values()]
        last = max(run.result.times[np.argmax(x >= _COVERED * x[-1])] for x in made) or deadline
        # A round number, so that like points and fresh draws share their times.
        rounds = (float(f"{x}e{math.floor(math.log10(last))}") for x in (1, 2, 5, 10))
        until = next(x for x in rounds if x >= last)
    return min(until, deadline)


def _time_distribution(run: Run, name: str) -> Iterator[Row]:
    """The probability of a decision in each of `steps` spans, over the span's length."""
    if isinstance(run.result, se.Sample):
        run.result.time_table(*run.agents.values())  # replays the trials once for all agents
    dt, spans = run.result.dt or 1, run.point["steps"]
    if run.network.continuous:  # the spans do not depend on the step that the library chose
        ends = np.linspace(0, _last_time(run) / dt, spans + 1).tolist()
    else:
        last = _last_step(run.point, run.network)
        ends = [*range(0, last, math.ceil(last / spans)), last]
    for agent, label in run.agents.items():
        law = run.result.time_distribution(label)
        for start, end in pairwise(ends):
            row = _share(_between(law, start, end), run)
            row = {key: round(x / ((end - start) * dt), 12) for key, x in row.items()}
            yield {"agent": agent, "time": float(f"{end * dt:.12g}"), **row}


def _between(law: Any, start: float, end: float) -> float:
    """The probability in a span of steps. A step that the span cuts counts in proportion."""
    steps = np.arange(math.floor(start) + 1, min(math.ceil(end) + 1, len(law)))
    return float((law[steps] * (np.minimum(steps, end) - np.maximum(steps - 1, start))).sum())


def _share(share: float, run: Run) -> Row:
    """If sampled, with Wilson's interval. That counts a trial once, however many are pooled."""
    if not isinstance(run.result, se.Sample):
        return exact(share)
    trials = run.result.trials
    variance, pull = max(share * (1 - share), 0) / trials, _Z**2 / trials
    half = math.sqrt(_Z**2 * variance + pull**2 / 4)
    low, high = (max(share + pull / 2 + x, 0) / (1 + pull) for x in (-half, half))
    return {"value": share, "stderr": math.sqrt(variance), "low": low, "high": high}


def _path(run: Run, name: str) -> Iterator[Row]:
    table = run.realisation.table()
    # An agent's last row has its decision, or 0 if the deadline came first.
    shown = table.drop_duplicates("agent", keep="last") if name == "decision" else table
    for row in shown.to_dict("records"):
        labels = {"agent": row["agent"], "time": round(row["time"], 12), "round": row["round"]}
        yield labels | {"value": round(row[name], 9) + 0.0}


def _has_types(point: Point, network: se.Network) -> bool:
    return any(kind["types"] for kind in point["kinds"])


def _needs_types(point: Point, network: se.Network) -> None:
    if not _has_types(point, network):
        raise ValueError("this is for agents with `types` or `private`")


def _type_rows(run: Run, name: str) -> Iterator[Row]:
    """For all agents together if they are of one kind, and otherwise for each that has rows."""
    kinds = run.point["kinds"]
    agents: dict[str, Any] = run.agents
    if len(kinds) == 1:
        agents, kind_of = {"": None}, {"": kinds[0]}
    elif run.point["network"].get("shape") == "clique":
        kind_of = {kind["name"]: kind for kind in kinds}
    else:
        kind_of = {str(x): kinds[k] for x, k in seating(kinds, run.network.labels).items()}
    for agent, label in agents.items():
        if own := kind_of[agent]["types"]:
            for given, found in zip(own, run.by_type(label), strict=True):
                yield (
                    row_of(getattr(found, name.removeprefix("type_")), agent=agent) | given["name"]
                )


def _by_type(name: str, label: str, methods: tuple[str, ...] = _BOTH) -> Quantity:
    def usual(point: Point, network: se.Network) -> bool:
        # Elsewhere each agent would need the trials replayed.
        pooled = len(point["kinds"]) == 1 or point["network"].get("shape") == "clique"
        wanted = _called_for(name, point) or not name.endswith("_undecided")
        return _has_types(point, network) and pooled and wanted

    by = ("type", "agent")
    return Quantity(f"type_{name}", label, methods, _type_rows, by, usual, _needs_types)


def _best(run: Run, name: str) -> Iterator[Row]:
    best = run.best
    if name == "reward_curve":
        for row in best.curve.to_dict("records"):
            numbers = [row[key] for key in ("reward_rate", "stderr", "low", "high")]
            found = se.Estimate(*numbers) if row["stderr"] else numbers[0]
            yield row_of(found, threshold=round(row["threshold"], 9))
    elif name == "best_reward_rate":
        yield row_of(best.reward_rate if best.reward_rate.stderr else best.reward_rate.value)
    else:  # the top of a sampled curve is one draw, with no standard error
        yield {"value": best.threshold} if best.reward_rate.stderr else exact(best.threshold)


def _thresholds(run: Run) -> Iterator[Row]:
    """Exact rows beside random ones, so that a diff can tell a new model from a new draw."""
    kinds = run.point["kinds"]
    for kind in kinds:
        name = kind["name"] if len(kinds) > 1 else ""
        values = {"lower_threshold": kind["lower"], "upper_threshold": kind["upper"]}
        for quantity, value in (values | {"bias": kind["bias"]}).items():
            if value and math.isfinite(value):
                yield exact(value, agent=name, quantity=quantity)


_OVERVIEW = ("fraction_correct", "mean_agent_time", "fraction_undecided", "reward_rate")
_EACH_STEP = ("time", "agent")
_of_trace = partial(Quantity, methods=("trace",), rows=_path, by=_EACH_STEP, usual=always)
_of_search = partial(Quantity, methods=_SEARCH, rows=_best, usual=always, argument="payoffs")

GENERAL = Catalogue({}, {}).plus(
    [
        Method("simulate", _OVERVIEW, _thresholds, _SAMPLERS),
        Method("solve", _OVERVIEW, algorithms=_SOLVERS),
        Method("trace", ("belief",), _thresholds, _SAMPLERS),
        Method("best_threshold", ("best_threshold", "reward_curve")),
    ],
    [
        *map(of_library, se.QUANTITIES),
        Quantity(
            "p_decide",
            "P(decides), per unit\nof time ({unit})",
            _BOTH,
            _time_distribution,
            _EACH_STEP,
        ),
        _of_trace("belief", "Belief (nats)"),
        _of_trace("private_evidence", "Private evidence (nats)"),
        _of_trace("social_evidence", "Social evidence (nats)"),
        _of_trace("decision", "Decision"),
        _by_type("p_correct", "P(correct)"),
        _by_type("mean_time", "Mean decision time ({unit})"),
        _by_type("p_undecided", "P(undecided)"),
        _by_type("first_decider_share", "Share of the first deciders", ("simulate",)),
        _of_search("best_threshold", "Best threshold (nats)"),
        _of_search("best_reward_rate", "Reward rate at the best threshold"),
        _of_search("reward_curve", "Reward rate", by=("threshold",)),
    ],
)
