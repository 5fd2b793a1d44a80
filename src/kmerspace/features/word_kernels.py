"""Counting the words of a locus, for any k and all 16 letters.

A word's key is a rolling polynomial of its letters. Up to 15 letters, in base 17, the key is the
word itself. A longer word's key is a hash, and the letters are compared on every match.
"""

import numpy as np

from .._core.jit import kernel

LONGEST_EXACT = 15
_BASES = np.array([17, 0x9E3779B97F4A7C15], np.uint64)
_INVERSES = np.array([pow(int(base), -1, 2**64) for base in _BASES], np.uint64)


@kernel
def _mix(value: np.uint64) -> np.uint64:
    """The finalizer of SplitMix64."""
    value = (value ^ value >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    value = (value ^ value >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return value ^ value >> np.uint64(31)


@kernel
def _same(text: np.ndarray, a: int, b: int, k: int, complement: np.ndarray, both: bool) -> bool:
    forward, backward = True, both
    for at in range(k):
        forward &= text[a + at] == text[b + at]
        backward &= text[a + at] == complement[text[b + k - 1 - at]]
    return forward or backward


@kernel
def _scan(
    text: np.ndarray,
    start: int,
    end: int,
    k: int,
    step: int,
    usable: np.ndarray,
    complement: np.ndarray,
    both: bool,
    ceiling: np.uint64,
) -> tuple[np.ndarray, np.ndarray]:
    """The mixed key and the place of each word. The last code of ``usable`` ends a sequence."""
    base, inverse = _BASES[int(k > LONGEST_EXACT)], _INVERSES[int(k > LONGEST_EXACT)]
    one, top = np.uint64(1), np.uint64(1)
    for _ in range(k - 1):
        top *= base
    keys, places = (
        np.empty((end - start) // step + 1, np.uint64),
        np.empty((end - start) // step + 1, np.int64),
    )
    forward = backward = np.uint64(0)
    run, due, found = 0, start + k - 1, 0
    for at in range(start, end):
        code = text[np.uint64(at)]
        if usable[code]:
            run += 1
            if run > k:
                old = text[np.uint64(at - k)]
                forward -= top * (old + one)
                backward -= complement[old] + one
            forward = forward * base + code + one
            backward = backward * inverse + top * (complement[code] + one)
        else:
            run, forward, backward = 0, np.uint64(0), np.uint64(0)
            if code == len(usable) - 1:
                due = at + k
        if at == due:
            due += step
            key = _mix(min(forward, backward) if both else forward)
            keys[np.uint64(found)], places[np.uint64(found)] = key, at - k + 1
            found += run >= k and key <= ceiling
    return keys[:found], places[:found]


@kernel
def _table(keys: np.ndarray, count: int, size: int) -> np.ndarray:
    slots, mask = np.full(size, -1, np.int32), np.uint64(size - 1)
    for word in range(count):
        slot = keys[word] & mask
        while slots[slot] >= 0:
            slot = slot + np.uint64(1) & mask
        slots[slot] = word
    return slots


@kernel
def _longer(values: np.ndarray, size: int) -> np.ndarray:
    longer = np.empty(size, values.dtype)
    longer[: len(values)] = values
    return longer


@kernel
def count_words(
    text: np.ndarray,
    bounds: np.ndarray,
    ks: np.ndarray,
    overlap: bool,
    usable: np.ndarray,
    complement: np.ndarray,
    both: bool,
    ceiling: np.uint64,
) -> tuple[np.ndarray, ...]:
    """Documents by words as CSR (starts, words, counts), and each word's first place and length.

    Only words whose mixed key is at most ``ceiling`` are counted.
    """
    starts, words, counts = (
        np.zeros(len(bounds), np.int64),
        np.empty(0, np.int32),
        np.empty(0, np.float32),
    )
    keys, firsts = np.empty(0, np.uint64), np.empty(0, np.int64)
    sizes, latest = np.empty(0, np.int64), np.empty(0, np.int64)
    slots, distinct, entries = _table(keys, 0, 1), 0, 0
    for document in range(len(bounds) - 1):
        for k in ks:
            found, places = _scan(
                text, bounds[document], bounds[document + 1], k, 1 if overlap else k,
                usable, complement, both, ceiling,
            )  # fmt: skip
            if entries + len(found) > len(words):
                room = 2 * (entries + len(found))
                words, counts = _longer(words, room), _longer(counts, room)
            if distinct + len(found) > len(keys):
                room = 2 ** int(np.log2(distinct + len(found)) + 1)
                keys, firsts = _longer(keys, room), _longer(firsts, room)
                sizes, latest = _longer(sizes, room), _longer(latest, room)
                slots = _table(keys, distinct, 4 * room)
            mask, row = np.uint64(len(slots) - 1), starts[document]
            for at, key in enumerate(found):
                slot = key & mask
                word = slots[slot]
                while word >= 0:
                    if (
                        keys[np.uint64(word)] == key
                        and sizes[np.uint64(word)] == k
                        and (
                            k <= LONGEST_EXACT
                            or _same(text, firsts[word], places[at], k, complement, both)
                        )
                    ):
                        break
                    slot = slot + np.uint64(1) & mask
                    word = slots[slot]
                if word < 0:
                    word = slots[slot] = distinct
                    keys[word], firsts[word], sizes[word], latest[word] = key, places[at], k, -1
                    distinct += 1
                if latest[np.uint64(word)] >= row:
                    counts[latest[word]] += 1
                else:
                    latest[np.uint64(word)] = entries
                    words[np.uint64(entries)], counts[np.uint64(entries)] = word, 1
                    entries += 1
        starts[document + 1] = entries
    return starts, words[:entries], counts[:entries], firsts[:distinct], sizes[:distinct]


@kernel
def describe_words(
    starts: np.ndarray, words: np.ndarray, counts: np.ndarray, size: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Per word: the documents that have it, its total count, and a 64-bit hash of its column."""
    documents, totals = np.zeros(size, np.int64), np.zeros(size)
    patterns = np.zeros(size, np.uint64)
    for document in range(len(starts) - 1):
        for at in range(starts[document], starts[document + 1]):
            word = np.uint64(words[at])
            documents[word] += 1
            totals[word] += counts[at]
            patterns[word] += _mix(np.uint64(document << 32 | int(counts[at])))
    return documents, totals, patterns


@kernel
def select_words(
    starts: np.ndarray, words: np.ndarray, counts: np.ndarray, size: int, kept: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The CSR arrays of the columns ``kept``."""
    numbers = np.full(size, -1, np.int32)
    for number, word in enumerate(kept):
        numbers[word] = number
    new_starts, new_words, new_counts = (
        np.zeros_like(starts),
        np.empty_like(words),
        np.empty_like(counts),
    )
    entries = 0
    for document in range(len(starts) - 1):
        for at in range(starts[document], starts[document + 1]):
            number = numbers[np.uint64(words[at])]
            new_words[entries], new_counts[entries] = number, counts[at]
            entries += number >= 0
        new_starts[document + 1] = entries
    return new_starts, new_words[:entries].copy(), new_counts[:entries].copy()
