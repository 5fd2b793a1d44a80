"""The one parallel mechanism: fixed blocks of work, run by joblib and returned in order."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

import joblib
from tqdm.auto import tqdm

from .errors import InputError

Result = TypeVar("Result")


def blocks(costs: Iterable[float], budget: float) -> list[slice]:
    """Cut items into consecutive blocks that each cost about ``budget``.

    Blocks depend on the data alone, so results do not depend on the number of workers.

    >>> blocks([3, 3, 9, 1], budget=5)
    [slice(0, 2, None), slice(2, 3, None), slice(3, 4, None)]
    """
    cuts, spent, count = [0], 0.0, 0
    for count, cost in enumerate(costs, start=1):
        spent += cost
        if spent >= budget:
            cuts.append(count)
            spent = 0.0
    if cuts[-1] < count:
        cuts.append(count)
    return list(map(slice, cuts, cuts[1:]))


def chunks(count: int, size: int) -> list[slice]:
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]


def use_cluster(address: str | None) -> None:
    """Send heavy calls to the Dask scheduler at an address, or to ``"local"`` worker processes.

    This is ``joblib.parallel_config("dask")`` for the rest of the session. None does nothing.
    """
    if not address:
        return
    try:
        from distributed import Client
    except ImportError:
        raise InputError("A cluster needs the dask extra: pip install '.[dask]'.") from None
    Client(dashboard_address=None) if address == "local" else Client(address)
    joblib.parallel_config(backend="dask")


def run_tasks(
    function: Callable[..., Result],
    tasks: Sequence[tuple[Any, ...]],
    n_jobs: int | None,
    description: str,
    *,
    processes: bool = False,
) -> Iterator[Result]:
    """Yield ``function(*task)`` for each task, with a progress bar if the work is long.

    ``processes`` is for long work that holds the GIL.
    """
    if n_jobs is not None and (not isinstance(n_jobs, int) or n_jobs == 0):
        raise InputError(f"n_jobs must be a whole number other than 0, or None; not {n_jobs!r}.")
    if len(tasks) <= 1:
        return (function(*task) for task in tasks)
    prefer = "processes" if processes else "threads"
    parallel = joblib.Parallel(n_jobs=n_jobs or -1, prefer=prefer, return_as="generator")
    results = parallel(joblib.delayed(function)(*task) for task in tasks)
    quiet = os.environ.get("KMERSPACE_PROGRESS") == "0"
    return iter(tqdm(results, description, len(tasks), leave=False, delay=1, disable=quiet))
