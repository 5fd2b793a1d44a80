"""Letters as small integers: A, C, G and T are 0 to 3, and every other code breaks a k-mer."""

import itertools
import re
from functools import cache

import numpy as np

from .._core.errors import InputError

LETTERS = "ACGTNRYSWKMBDHV-|"
UNKNOWN = LETTERS.index("N")
GAP = LETTERS.index("-")
BREAK = LETTERS.index("|")
"""Stands between the contigs of a genome."""

_SYNONYMS = {"U": "T", "?": "N", "X": "N"}
_SPACE = b" \t\r\n"
_INVALID = 255


def _encoding() -> bytes:
    table = bytearray([_INVALID] * 256)
    for letter in LETTERS[:BREAK] + "".join(_SYNONYMS):
        table[ord(letter)] = table[ord(letter.lower())] = LETTERS.index(
            _SYNONYMS.get(letter, letter)
        )
    return bytes(table)


_ENCODE = _encoding()
_DECODE = LETTERS.encode().ljust(256)
_COMPLEMENT = bytes(LETTERS.index(letter) for letter in "TGCANYRSWMKVHDB-|").ljust(256)
_FOREIGN = re.compile(
    b"[^" + re.escape(bytes(b for b in range(256) if _ENCODE[b] != _INVALID) + _SPACE) + b"]"
)


class LetterError(InputError):
    """Text that is not a nucleotide sequence; ``offset`` says where that shows."""

    def __init__(self, message: str, offset: int = 0) -> None:
        super().__init__(message)
        self.offset = offset


def encode(text: str | bytes | bytearray, *, keep_gaps: bool = False) -> np.ndarray:
    """Encode nucleotides, whatever their case and line breaks.

    >>> encode("ac-gu N")
    array([0, 1, 2, 3, 4], dtype=uint8)
    """
    data = text.encode() if isinstance(text, str) else text
    codes = np.frombuffer(data.translate(_ENCODE, _SPACE if keep_gaps else _SPACE + b"-"), np.uint8)
    if not codes.size:
        raise LetterError("it has no bases")
    if codes.max() == _INVALID:
        raise _diagnose(data)
    return codes


def _diagnose(data: bytes | bytearray) -> LetterError:
    found = _FOREIGN.search(data)
    assert found is not None
    letter = data[found.start() : found.start() + 4].decode(errors="replace")[0]
    if letter == ">":
        cause = "a header starts in mid-line, as when files without a final newline are joined"
    elif letter.upper() in "EFIJLOPQZ*":
        cause = f"{letter!r} is not a nucleotide; this looks like protein, and DNA or RNA is needed"
    else:
        cause = f"{letter!r} is not a nucleotide"
    return LetterError(cause, found.start())


def decode(codes: np.ndarray) -> str:
    return codes.tobytes().translate(_DECODE).decode()


def reverse_complement(codes: np.ndarray) -> np.ndarray:
    return np.frombuffer(codes[::-1].tobytes().translate(_COMPLEMENT), np.uint8)


@cache
def kmer_names(k: int) -> tuple[str, ...]:
    return tuple(map("".join, itertools.product("ACGT", repeat=k)))


def mirror_order(k: int) -> np.ndarray:
    """For each k-mer in alphabetical order, the index of its reverse complement.

    >>> mirror_order(1)
    array([3, 2, 1, 0])
    """
    return np.arange(4**k)[::-1].reshape((4,) * k).T.ravel()
