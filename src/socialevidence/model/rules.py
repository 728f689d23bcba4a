"""How an agent turns what it sees of its neighbours into social evidence."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from .agents import Kind
from .checks import finite, nats

if TYPE_CHECKING:
    from ..engine.method import Method
    from ..problem import Problem
    from ..results.sample import Sample
    from .networks import Network


class Rule:
    """A rule of thumb. To make your own, override any of `jump`, `drift` and `combine`.

    >>> class Fading(Rule):
    ...     def jump(self, choice, time, decider):
    ...         return choice * 2 / time

    An agent's social evidence is `combine` of the jumps so far, plus the drift so far.
    """

    weighted: bool = False  # whether an edge's weight scales the jump and the drift

    # What the methods ask of a rule:
    infers: ClassVar[bool] = False  # its evidence is the exact log-likelihood ratio
    listens: ClassVar[bool] = True  # it has any social evidence
    solvable: ClassVar[bool] = True  # its evidence is known in advance, so `solve` takes it
    fitted: ClassVar[bool] = False  # it came from `prepare`, and results offer it as their `fit`

    @property
    def timed(self) -> bool:
        """Whether a decision's effect may depend on its time, as it does in no built-in rule."""
        return any(effect.__module__ != __name__ for effect in (self.jump, self.drift))

    def jump(self, choice: int, time: float, decider: Kind) -> float:
        """The nats that a neighbour's `choice` (+1 or -1), made at `time`, adds at once."""
        return 0.0

    def drift(self, choice: int, time: float, decider: Kind) -> float:
        """The nats that it adds in each unit of time, from the next step on."""
        return 0.0

    def combine(self, total: float, plus: int, minus: int, neighbours: int) -> float:
        """What the jumps amount to, when `plus` and `minus` of the neighbours have so chosen.

        This one is compiled. It may use arithmetic, `math`, and the rule's numeric attributes.
        """
        return total

    # Hooks for a rule that is not `solvable`, such as `NearBayes`:

    def prepare(self, problem: "Problem", seed: int, threads: int | None) -> "Rule":
        """The rule that trials are to run under, such as one fitted to this problem."""
        return self

    def own_method(self) -> "Method | None":
        """The method that runs it, in place of the engine's."""
        return None

    def check_sample(self, sample: "Sample") -> None:
        """Raise if the finished sample shows that the rule has not done what it promises."""

    def threshold_range(self, network: "Network") -> tuple[float, float]:
        """The least and the most nats that `best_threshold` may try."""
        return 0, float("inf")

    def exact_stand_in(self) -> "Rule":
        """A rule that `solve` takes, and that acts as this one does on a one-way pair."""
        return self

    def overrides(self, name: str) -> bool:
        """Whether it has its own "jump", "drift" or "combine"."""
        return getattr(type(self), name) is not getattr(Rule, name)

    def check(self) -> None:
        """Refuse a rule that would silently do nothing, as after a misspelt method."""
        effects = map(self.overrides, ("jump", "drift", "combine"))
        if self.listens and self.solvable and not (self.infers or any(effects)):
            raise ValueError(f"the rule {type(self).__name__} must define jump, drift or combine")

    def __repr__(self) -> str:
        settings = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({settings})"


@dataclass(frozen=True)
class Bayes(Rule):
    """Social evidence is the exact log-likelihood ratio of all that the agent has seen."""

    infers = True


@dataclass(frozen=True)
class Isolated(Rule):
    """No social evidence: the paper's "uncoupled" agents."""

    listens = False


@dataclass(frozen=True)
class Kick(Rule):
    """Each decision seen adds `size` nats toward that choice, once. Silence is worth nothing.

    By default the jump is the threshold that the neighbour reached. A negative size repels.
    """

    size: float | None = None
    weighted: bool = False

    def __post_init__(self) -> None:
        if self.size is not None:
            object.__setattr__(self, "size", _within("size", nats("size", self.size)))

    def jump(self, choice: int, time: float, decider: Kind) -> float:
        if self.size is None:
            return decider.upper if choice > 0 else decider.lower
        return choice * self.size


@dataclass(frozen=True)
class Drift(Rule):
    """Social evidence grows by `strength` nats in a unit of time for each neighbour that has
    chosen H+, less each that has chosen H- (Tump, Pleskac and Kurvers 2020).
    """

    strength: float
    weighted: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "strength", _within("strength", finite("strength", self.strength)))

    def drift(self, choice: int, time: float, decider: Kind) -> float:
        return choice * self.strength


def _within(name: str, value: float) -> float:
    if abs(value) > 1e6:
        raise ValueError(f"{name} must be from -1e6 to 1e6 nats, not {value!r}")
    return value
