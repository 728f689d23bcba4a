"""What a method must say of itself."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from .lowering import Model
from .records import Laws, Sampler

if TYPE_CHECKING:
    from .agentwise.stepper import Stepper


class Method(NamedTuple):
    name: str
    # Given the model and the call ("solve", "simulate" or "trace"): "" if it can, or else why not.
    why_not: Callable[[Model, str], str]
    solve: Callable[[Model], Laws] | None = None
    simulate: Callable[[Model], Sampler] | None = None
    trace: Callable[[Model], "Stepper"] | None = None
    # Whether a later method that can do it would be much faster.
    is_slow: Callable[[Model], bool] = lambda model: False
