"""Stated limits, and the checks that refuse a request before it allocates."""

import sys
from numbers import Integral
from pathlib import Path

import psutil

from .errors import InputError

MAX_CURVE_K = 12
MAX_RADII = 10_000
MAX_FILE_BYTES = 16 * 10**9
MAX_GENOME_BASES = 2**31 - 1
MAX_MATRIX_GENOMES = 100_000
MAX_TREE_TIPS = 20_000

_ALWAYS_FITS = 2**26


def check_integer(name: str, value: object, low: int, high: int = sys.maxsize) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        span = f"of {low:,} or more" if high == sys.maxsize else f"from {low:,} to {high:,}"
        raise InputError(f"{name} must be a whole number {span}, not {value!r}.")
    return int(value)


def available_memory() -> int:
    """Bytes that this process may still take, under ``ulimit -v`` and container caps too."""
    room = [psutil.virtual_memory().available]
    if sys.platform == "linux":
        process = psutil.Process()
        used = process.memory_info()
        address_cap = process.rlimit(psutil.RLIMIT_AS)[0]
        if address_cap != psutil.RLIM_INFINITY:
            room.append(address_cap - used.vms)
        container = Path("/sys/fs/cgroup/memory.max")
        if container.exists() and (cap := container.read_text().strip()).isdigit():
            room.append(int(cap) - used.rss)
    return max(min(room), 0)


def require_memory(size: float, what: str, advice: str) -> None:
    if size > _ALWAYS_FITS and size > (room := available_memory()):
        raise InputError(
            f"{what} would need {size / 1e9:,.1f} GB of memory, and {room / 1e9:,.1f} GB is free. "
            f"{advice}"
        )
