"""The one way in which kernels are compiled."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba

from . import places
from .files import checksum

_SOURCES: dict[str, set[Path]] = {}

# Sums may be reordered, so that they vectorize; NaN and infinity keep their meaning.
_REORDER = {"reassoc", "contract", "nsz"}


def kernel(function: Callable[..., Any], **options: Any) -> Callable[..., Any]:
    """Compile a serial kernel that releases the GIL, and cache it on disk.

    numba's cache misses an edit to a helper in another file, so the cache folder is named by a
    hash of the kernel's file and of every file from which that one imports kernels.
    """
    sources = {Path(__file__), Path(inspect.getfile(function))}
    for value in function.__globals__.values():
        if isinstance(value, numba.core.dispatcher.Dispatcher):
            sources |= _SOURCES.get(value.py_func.__module__, set())
    _SOURCES[function.__module__] = sources
    config: Any = numba.config
    previous = config.CACHE_DIR
    config.CACHE_DIR = str(places.cache() / "kernels" / checksum(sorted(sources))[:16])
    try:
        return numba.njit(nogil=True, cache=True, error_model="numpy", **options)(function)
    finally:
        config.CACHE_DIR = previous


def vector_kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """A ``kernel`` whose floating-point sums may be reordered."""
    return kernel(function, fastmath=_REORDER)
