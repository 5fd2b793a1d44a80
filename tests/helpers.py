"""Seeded inputs and marks that tests share."""

import json
import shutil
from pathlib import Path

import pytest


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def reference(name):
    """Values that an original program gave on simulated input."""
    return json.loads((Path(__file__).parent / "reference" / f"{name}.json").read_text())


def bases(random, length, p=None):
    return "".join(random.choice(list("ACGT"), length, p=p))


def mutate(random, sequence, rate):
    return "".join(
        random.choice([b for b in "ACGT" if b != base]) if hit else base
        for base, hit in zip(sequence, random.random(len(sequence)) < rate, strict=True)
    )


def reverse_complement(sequence):
    return sequence[::-1].translate(str.maketrans("ACGT", "TGCA"))
