"""Manifests: what a dataset must hold, record by record."""

import hashlib
from collections.abc import Mapping

import numpy as np
import pandas as pd

from ..sequences.genomes import Genome

CHECK_COLUMNS = ["length", "a", "c", "g", "t", "sha256"]


def read_manifest(source: object) -> pd.DataFrame:
    return pd.read_csv(source, dtype=str, keep_default_na=False, index_col=0)


def fingerprint(text: str) -> str:
    """The first 12 hexadecimal digits of the SHA-256 of a record's upper-case letters."""
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def fault(expected: Mapping[str, str], record: Genome) -> str:
    """How a record differs from its row of a manifest; empty if it does not."""
    for column in CHECK_COLUMNS:
        if not expected.get(column):
            continue
        if column == "sha256":
            value = fingerprint(str(record))
        elif column == "length":
            value = str(len(record))
        else:
            value = str(np.count_nonzero(record.codes == "acgt".index(column)))
        if value != expected[column]:
            return f"its {column} is {value}, and the manifest has {expected[column]}"
    return ""
