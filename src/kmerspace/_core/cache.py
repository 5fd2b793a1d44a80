"""A disk cache for costly results, keyed by their inputs' content and the package's source.

It is off in scripts and on in notebooks, where ``Run`` switches it on.
"""

import functools
import inspect
import os
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

import joblib

from . import places
from .files import checksum

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_MOST_BYTES = "4G"
_active: list[Any] = []


@functools.cache
def source_version() -> str:
    """A hash of all source files: ``joblib.Memory`` alone misses an edit to a helper."""
    return checksum(sorted(places.PACKAGE.rglob("*.py")))[:16]


def enable() -> None:
    _active.clear()
    if os.environ.get("KMERSPACE_RESULT_CACHE") == "0":
        return
    try:
        memory = joblib.Memory(places.cache() / "results", verbose=0)
        memory.reduce_size(bytes_limit=_MOST_BYTES)
        _active.append(memory.cache(_remember, ignore=["compute"]))
    except OSError:  # Without a writable folder, results are computed each time.
        pass


def _remember(key: str, compute: Callable[[], Any]) -> Any:
    return compute()


def cached(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Cache a function that raises no warning and returns no tree. ``n_jobs`` is not in the key."""

    @functools.wraps(function)
    def wrapper(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        if not _active:
            return function(*args, **kwargs)
        inputs = dict(inspect.signature(function).bind(*args, **kwargs).arguments, n_jobs=None)
        key = joblib.hash((source_version(), function.__module__, function.__name__, inputs))
        return _active[0](key, functools.partial(function, *args, **kwargs))

    return wrapper
