"""Run each public generator of benchmarks/bench_*.py whose name holds one of the arguments."""

import importlib
import inspect
import os
import sys
from pathlib import Path

from .harness import WORK, Unavailable

if __name__ == "__main__":
    os.environ["KMERSPACE_PROGRESS"] = "0"
    WORK.mkdir(exist_ok=True)
    print("| Task | kmerspace | Peer | Times as fast | Note |\n|---|---|---|---|---|")
    for path in sorted(Path(__file__).parent.glob("bench_*.py")):
        module = importlib.import_module(f"benchmarks.{path.stem}")
        for name, function in vars(module).items():
            chosen = any(word in f"{path.stem}.{name}" for word in sys.argv[1:] or [""])
            if chosen and inspect.isgeneratorfunction(function) and not name.startswith("_"):
                try:
                    for row in function():
                        print(row, flush=True)
                except Unavailable as reason:
                    print(f"| {name} | not run | | | {reason} |", flush=True)
