"""What benchmarks share: timers, inputs, and the rows that they report."""

import multiprocessing
import shutil
import subprocess
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from kmerspace.datasets.registry import entry

WORK = Path(__file__).parent / "work"


class Unavailable(Exception):
    """A benchmark lacks its data or its peer."""


@dataclass(frozen=True)
class Row:
    task: str
    seconds: float
    peer: str = ""
    peer_seconds: float | None = None
    note: str = ""

    def __str__(self) -> str:
        peer = ratio = ""
        if self.peer_seconds:
            peer = f"{self.peer}: {self.peer_seconds:.3g} s"
            ratio = f"{self.peer_seconds / self.seconds:,.1f}x"
        return f"| {self.task} | {self.seconds:.3g} s | {peer} | {ratio} | {self.note} |"


def seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The best of some runs. With more than one, loading kernels and libraries does not count."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def isolated(function: Callable[..., Any], *arguments: Any) -> tuple[Any, str]:
    """Call a module-level function in a new process; return its result and its peak memory."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_with_peak, function, arguments).result()


def _with_peak(function: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[Any, str]:
    result = function(*arguments)
    status = Path("/proc/self/status").read_text()
    return result, f"peak {int(status.split('VmHWM:')[1].split()[0]) * 1024 / 1e9:.2f} GB"


def program(*command: object, **options: Any) -> str:
    """Run an outside program in ``WORK``, and return what it prints."""
    if not shutil.which(str(command[0])):
        raise Unavailable(f"the program {command[0]} is not installed")
    options = {"cwd": WORK, "check": True, "capture_output": True, "text": True} | options
    return subprocess.run(list(map(str, command)), **options).stdout


def data_folder(name: str) -> Path:
    if not entry(name).is_present:
        raise Unavailable(f"it needs data: {entry(name).command}")
    return entry(name).folder


def mash_sketch_seconds(fasta: Path) -> float:
    return seconds(lambda: program("mash", "sketch", "-i", "-p", 2, "-o", "sketch", fasta))


def random_genomes(count: int, length: int, seed: int = 0) -> dict[str, str]:
    random, letters = np.random.default_rng(seed), np.frombuffer(b"ACGT", np.uint8)
    return {f"g{at}": random.choice(letters, length).tobytes().decode() for at in range(count)}
