"""Every number that a result can report, declared once for results, sweeps and plots."""

from enum import Enum
from typing import Any, NamedTuple


class Scope(Enum):
    """What a quantity has one value for."""

    AGENT = "each agent"
    AVERAGE = "the average agent"
    GROUP = "the whole group"  # needs the agents' joint law, which can cost far more
    WAVES = "the step of the first decision"


class Unit(Enum):
    """What a quantity measures. That says how far off a trial too rare to be seen could lie."""

    SHARE = "a probability or a fraction"
    FIRST_TIME = "a time that no straggler delays"
    TIME = "a time"
    FIRST_AGENTS = "agents who decide independently"
    AGENTS = "agents, who may all decide at once"
    RATE = "a payoff in a unit of time"


class Quantity(NamedTuple):
    """`name` is the attribute of a result, and the name in a sweep's table."""

    name: str
    label: str  # for an axis; "{unit}" stands for the unit of time
    scope: Scope
    unit: Unit
    column: str = ""  # its value in one trial, if a sample tallies it
    calls: tuple[str, ...] = ("solve", "simulate")
    usual: bool = True  # a sweep reports it unasked
    argument: str = ""  # if the attribute is a method, what it takes

    @property
    def is_share(self) -> bool:
        return self.unit is Unit.SHARE


AGENT, AVERAGE, GROUP, WAVES = Scope
SHARE, FIRST_TIME, TIME, FIRST_AGENTS, AGENTS, RATE = Unit
_SAMPLED = ("simulate",)


def _wave(name: str, label: str, unit: Unit) -> Quantity:
    return Quantity(name, label, WAVES, unit, name, _SAMPLED)


def _extra(name: str, label: str, scope: Scope, unit: Unit, **rest: Any) -> Quantity:
    return Quantity(name, label, scope, unit, usual=False, **rest)


_MEAN_TIME = "Mean decision time ({unit})"
_FIRST_TIME = "Mean time to the\nfirst decision ({unit})"
_LAST_TIME = "Mean time until all\nhave decided ({unit})"
_KTH = {"calls": _SAMPLED, "argument": "k"}

QUANTITIES = {
    quantity.name: quantity
    for quantity in (
        Quantity("p_correct", "P(correct)", AGENT, SHARE),
        Quantity("mean_time", _MEAN_TIME, AGENT, TIME),
        Quantity("fraction_correct", "Fraction correct", AVERAGE, SHARE, "fraction_correct"),
        Quantity("mean_agent_time", _MEAN_TIME, AVERAGE, TIME, "agent_time"),
        Quantity("p_all_correct", "P(all correct)", GROUP, SHARE, "all_correct"),
        Quantity("p_agree", "P(all agree)", GROUP, SHARE, "agree"),
        Quantity("mean_first_time", _FIRST_TIME, GROUP, FIRST_TIME, "first_time"),
        Quantity("mean_last_time", _LAST_TIME, GROUP, TIME, "last_time"),
        _wave("first_decider_accuracy", "Accuracy of the first deciders", SHARE),
        _wave("correct_after_first_wave", "Fraction correct after the first wave", SHARE),
        _wave("correct_after_equilibration", "Fraction correct after equilibration", SHARE),
        _wave("first_deciders", "First deciders (agents)", FIRST_AGENTS),
        _wave("first_wave", "First wave (agents)", AGENTS),
        _wave("second_wave", "Second wave (agents)", AGENTS),
        _wave("later_waves", "Later waves (agents)", AGENTS),
        _extra("p_undecided", "P(undecided)", AGENT, SHARE),
        _extra("fraction_undecided", "Fraction undecided", AVERAGE, SHARE, column="undecided"),
        _extra("fraction_wrong", "Fraction wrong", AVERAGE, SHARE, column="wrong"),
        _extra("p_hit", "P(chooses H⁺ | H⁺)", AGENT, SHARE),
        _extra("p_false_alarm", "P(chooses H⁺ | H⁻)", AGENT, SHARE),
        _extra("hit_rate", "Hit rate", AVERAGE, SHARE),
        _extra("false_alarm_rate", "False-alarm rate", AVERAGE, SHARE),
        _extra(
            "claimed_accuracy", "Claimed accuracy", AVERAGE, SHARE, column="claim", calls=_SAMPLED
        ),
        _extra("true_accuracy", "Accuracy of decisions", AVERAGE, SHARE, column="accuracy"),
        _extra(
            "majority_correct",
            "P(the majority is correct)",
            GROUP,
            SHARE,
            column="majority",
            calls=_SAMPLED,
        ),
        _extra("time_quantile", "Decision time's quantile ({unit})", AVERAGE, TIME, argument="q"),
        _extra("kth_time", "Mean time of the\nk-th decision ({unit})", GROUP, TIME, **_KTH),
        _extra("kth_accuracy", "Accuracy of the k-th decider", GROUP, SHARE, **_KTH),
        _extra("reward_rate", "Reward rate", AVERAGE, RATE, argument="payoffs"),
    )
}
