"""Argument checks whose messages name the value."""

import math
from numbers import Real


def finite(name: str, value: object) -> float:
    """Return `value` as a float, or raise `ValueError`."""
    if isinstance(value, bool) or not isinstance(value, Real) or not math.isfinite(value):
        raise ValueError(f"{name} must be a finite number, not {value!r}")
    return float(value)


def whole(name: str, value: object, least: int, most: float = math.inf) -> int:
    """Return `value` as an int within the bounds. Floats such as 1e5 count."""
    number = finite(name, value)
    if not number.is_integer() or not least <= number <= most:
        bounds = f"of at least {least}" if math.isinf(most) else f"from {least} to {most:,.0f}"
        raise ValueError(f"{name} must be a whole number {bounds}, not {value!r}")
    return int(value)  # type: ignore[call-overload]
