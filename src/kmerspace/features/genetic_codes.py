"""NCBI's genetic codes, as arrays over the 64 codons in alphabetical order."""

from functools import cache
from numbers import Integral

import numpy as np
from Bio.Data.CodonTable import unambiguous_dna_by_id

from .._core.errors import InputError
from ..sequences.alphabet import kmer_names

STANDARD = 1


def check_code(code: object, where: str = "") -> int:
    if (
        isinstance(code, bool)
        or not isinstance(code, Integral)
        or code not in unambiguous_dna_by_id
    ):
        known = ", ".join(map(str, sorted(unambiguous_dna_by_id)))
        raise InputError(f"Unknown genetic code {code!r}{where}. NCBI's numbers are {known}.")
    return int(code)


@cache
def amino_acids(code: int) -> str:
    """The meaning of each codon, ``*`` for a stop, and then ``X`` for an ambiguous codon.

    >>> amino_acids(1)[:4], amino_acids(2)[8]
    ('KNKN', '*')
    """
    table = unambiguous_dna_by_id[code].forward_table
    return "".join(table.get(codon, "*") for codon in kmer_names(3)) + "X"


@cache
def stop_codons(code: int) -> np.ndarray:
    return np.array([letter == "*" for letter in amino_acids(code)], np.uint8)


@cache
def synonyms(code: int) -> np.ndarray:
    """A 64 x 64 matrix with 1 where two codons mean the same."""
    letters = np.array(list(amino_acids(code)[:64]))
    return (letters[:, None] == letters).astype(np.int64)
