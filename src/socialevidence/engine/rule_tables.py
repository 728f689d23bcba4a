"""Turn a rule into the tables and the one compiled function that kernels read."""

import dis
import inspect
import math
from collections.abc import Callable, Sequence
from functools import cache
from numbers import Real
from typing import Any, NamedTuple, cast

import numba
import numpy as np
from numba.core.errors import NumbaError

from ..model.agents import Kind
from ..model.rules import Rule
from .kernels.hearing import COMBINE, EFFECT
from .kernels.jit import COMPILED, Array, njit, record

_MATH = [getattr(math, name) for name in dir(math) if not name.startswith("_")]


def ask(rule: Rule, name: str, *arguments: Any) -> float:
    """What one of the rule's methods gives. A broken one is named, with its arguments."""
    try:
        value = getattr(rule, name)(*arguments)
        if isinstance(value, Real) and abs(float(value)) < 1e100:
            return float(value)
        problem, cause = f"gave {value!r}, and must give a finite number", None
    except Exception as error:
        problem, cause = f"failed with {type(error).__name__}: {error}", error
    shown = ", ".join("decider" if isinstance(x, Kind) else f"{x:g}" for x in arguments)
    raise ValueError(f"{type(rule).__name__}.{name}({shown}) {problem}") from cause


def tabulate(rule: Rule, kinds: Sequence[Kind], steps: range, dt: float, state: int) -> Array:
    """`[kind, step, choice]`. Under H- it is mirrored, like the rest of the model."""
    table = np.zeros((len(kinds), len(steps), 2), EFFECT)
    for name, scale in (("jump", state), ("drift", state * dt)):
        if not rule.overrides(name):
            continue
        for row, kind in zip(table[name], kinds, strict=True):
            for choice, threshold in ((-1, kind.lower), (1, kind.upper)):
                if math.isfinite(threshold):
                    given = [ask(rule, name, choice, max(t, 1) * dt, kind) for t in steps]
                    if given[0] != ask(rule, name, choice, max(steps[0], 1) * dt, kind):
                        problem = "must depend on its arguments alone, as it is asked only once"
                        raise ValueError(f"{type(rule).__name__}.{name} {problem}")
                    row[:, int(choice == state)] = np.multiply(given, scale)
    return table


class Combine(NamedTuple):
    """A rule's `combine` and the numbers that it reads, as they were when a run began."""

    method: Any  # None if jumps just add
    names: tuple[str, ...]
    settings: Array

    @classmethod
    def of(cls, rule: Rule) -> "Combine":
        if not rule.overrides("combine"):
            return cls(None, (), np.zeros(1))
        method: Any = type(rule).combine
        for plus, minus in ((1, 0), (0, 1)):  # Python's own errors are plainer than the compiler's
            ask(rule, "combine", float(plus - minus), plus, minus, 1)
        names = (name for name in dir(rule) if not name.startswith("__"))
        found = {x: float(value) for x in names if isinstance(value := getattr(rule, x), Real)}
        combine = cls(method, tuple(found), np.array(list(found.values())))
        may = "It may use only its arguments, arithmetic, `math`, and the rule's numeric attributes"
        if outside := _outside_names(method):
            raise ValueError(
                f"{type(rule).__name__}.combine reads {', '.join(outside)}, which could change "
                f"after it is compiled. {may}: put the number in one, such as self.size."
            )
        try:
            _compile(method, combine.names)
        except (NumbaError, TypeError):
            raise ValueError(f"{type(rule).__name__}.combine cannot be compiled. {may}.") from None
        return combine

    @property
    def address(self) -> Any:
        """What kernels call it by. It is not kept, since it holds in this process alone."""
        if self.method is None:
            return 0
        return _compile(self.method, self.names).address if COMPILED else _compile(*self[:2])


def _outside_names(function: Any) -> list[str]:
    """The names that a function reads from outside itself, but for Python's and mathematics'."""
    codes = [function.__code__]
    for code in codes:  # grows by the functions and comprehensions within
        codes += filter(inspect.iscode, code.co_consts)
    read = {x.argval for code in codes for x in dis.Bytecode(code) if x.opname == "LOAD_GLOBAL"}
    values = {name: function.__globals__[name] for name in read & function.__globals__.keys()}
    values |= inspect.getclosurevars(function).nonlocals
    if any("random" in code.co_names for code in codes):  # np.random, say
        values["random"] = object()
    return sorted(
        name
        for name, x in values.items()
        if not (x is math or x is np or isinstance(x, np.ufunc) or any(x is y for y in _MATH))
    )


@cache  # never dropped, since kernels hold its address
def _compile(method: Callable[..., float], names: tuple[str, ...]) -> Any:
    """The settings are read at run time, so that a sweep over them compiles once."""
    fields, compiler = record(**dict.fromkeys(names, float)), cast(Any, numba)
    combine = njit(error_model="numpy")(method)
    if not COMPILED:
        return lambda numbers, *arguments: combine(numbers.view(fields)[0], *arguments)

    def guarded(numbers: Any, total: float, plus: int, minus: int, neighbours: int) -> float:
        try:
            return combine(compiler.carray(numbers, 1, fields)[0], total, plus, minus, neighbours)
        except Exception:
            return math.nan

    return compiler.cfunc(COMBINE)(guarded)
