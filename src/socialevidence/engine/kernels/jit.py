"""How kernels are compiled and cached. With NUMBA_DISABLE_JIT=1 they run as plain Python."""

import hashlib
import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import is_jitted, register_jitable

Array = np.ndarray[Any, Any]
Record = Any  # one element of a structured array, whose fields are read as attributes
F = TypeVar("F", bound=Callable[..., Any])

njit: Any = numba.njit  # its stubs lack some of the options
COMPILED = is_jitted(njit(lambda: None))
# Kernels never allocate, so they need no reference counts, which would slow them many times over.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def cache_key() -> str:
    """numba misses a change to numpy, or to a callee or constant in another file. This does not."""
    sources = (path.read_bytes() for path in sorted(Path(__file__).parents[2].rglob("*.py")))
    return hashlib.sha256(b"".join([np.__version__.encode(), *sources])).hexdigest()[:12]


_KEY = cache_key()


def inner(function: F) -> F:
    """Let kernels call this function. For Python it stays as it is."""
    return register_jitable(**_OPTIONS)(function)


def hot(function: F) -> F:
    """Like `inner`, but always inlined: faster to run in a tight loop, slower to compile."""
    return register_jitable(forceinline=True, **_OPTIONS)(function)


def summing(function: F) -> F:
    """Like `inner`, but free to reorder a sum so that it is vectorised."""
    return register_jitable(fastmath={"reassoc"}, **_OPTIONS)(function)


def kernel(function: F) -> F:
    """Compile a function that Python calls. It lets other threads run, and is cached on disk."""
    if not COMPILED:
        return np.errstate(all="ignore")(function)  # compiled arithmetic gives no warnings either

    @wraps(function)
    def call(*arguments: Any) -> Any:
        try:
            return compiled(*arguments)
        except (EOFError, pickle.UnpicklingError):  # the cache was cut short, as by a power cut
            compiled.recompile()
            return compiled(*arguments)

    function.__qualname__ += f"_{_KEY}"  # which names its cache
    compiled = njit(nogil=True, **_OPTIONS)(function)
    with suppress(RuntimeError):  # no folder is writable, so each process compiles for itself
        compiled.enable_caching()
    return cast(F, call)


class _Fields(np.void):  # type: ignore[misc]
    """Gives plain Python the records that numba has, where a field hides numpy's own `size`."""

    def __getattribute__(self, name: str) -> Any:
        own = super().__getattribute__
        return self[name] if name in own("dtype").names else own(name)

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value


def record(**fields: type) -> np.dtype[Any]:
    """A structured dtype with these named fields."""
    dtype = np.dtype(list(fields.items()), align=True)
    return dtype if COMPILED else np.dtype((_Fields, dtype))
