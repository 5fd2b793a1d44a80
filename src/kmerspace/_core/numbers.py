"""The check of real-valued options."""

import math
from numbers import Real

from .errors import InputError


def check_number(name: str, value: object, low: float, high: float = math.inf) -> float:
    number = float(value) if isinstance(value, Real) and not isinstance(value, bool) else math.nan
    if not (low <= number <= high and math.isfinite(number)):
        span = f"of {low:g} or more" if high == math.inf else f"from {low:g} to {high:g}"
        raise InputError(f"{name} must be a number {span}, not {value!r}.")
    return number
