"""Close genomes aligned one by one to a reference, by edit distance (edlib)."""

import re
from dataclasses import dataclass

import edlib
import numpy as np

from .._core import limits
from .._core.errors import InputError, some, warn
from .._core.parallel import blocks, run_tasks
from ..sequences import alphabet
from ..sequences.aligned import Alignment
from ..sequences.genomes import Genome, Genomes, GenomesLike, as_genome, as_genomes
from .composition import kmer_frequencies
from .mutations import Mutation

MAX_REFERENCE_BASES = 500_000
MOST_EDITS = 0.2
"""Edits per unambiguous base. Unrelated sequences need about 0.5."""

_ANY_BASE = [(chr(alphabet.UNKNOWN), chr(base)) for base in range(4)]
_SEED = 12
_REACH = 10
"""Edits this close to an indel belong to it: unit costs scatter one gap over chance matches."""


@dataclass(frozen=True, eq=False, repr=False)
class ReferenceAlignment(Alignment):
    """An alignment with a column per base of the reference. Unsequenced stretches are N."""

    reference: Genome
    mutations: list[frozenset[Mutation]]
    """For each sequence, how it differs from the reference; insertions show only here."""


def align_to_reference(
    genomes: GenomesLike, reference: Genome | str | None = None, *, n_jobs: int | None = None
) -> ReferenceAlignment:
    """Align each contig, in its better orientation, to the part of the reference that fits best.

    For close genomes this stands in for a multiple alignment. A genome with no contig within 0.2
    edits per base of the reference is left out, and named in a warning. Time per genome is
    quadratic in its length.

    Parameters
    ----------
    reference
        One contig of at most 500,000 bases. The default is the genome whose 5-mer frequencies are
        nearest to the mean, among those with the fewest contigs and ambiguous letters.

    Examples
    --------
    >>> align_to_reference({"x": "TTACACCGTAGGCTA"}, "GATTACAGCCGTAGGCTA").to_dict()
    {'x': 'NNTTACA-CCGTAGGCTA'}
    """
    genomes = as_genomes(genomes)
    if reference is None:
        reference = _central(genomes, n_jobs)
    reference = as_genome(getattr(reference, "id", "reference"), reference)
    size = len(reference.codes)
    if len(reference.bounds) > 1 or size > MAX_REFERENCE_BASES:
        raise InputError(
            f"The reference must be one contig of at most {MAX_REFERENCE_BASES:,} bases; "
            f"{reference.id!r} has {len(reference):,} bases in {len(reference.bounds):,}. "
            "Align these genomes with another program, and see read_alignment."
        )
    what = f"An alignment of {len(genomes):,} genomes"
    limits.require_memory(2 * size * len(genomes), what, "Take fewer genomes.")
    parts = blocks((len(genome.codes) * (size + 10_000) for genome in genomes), 1e10)
    tasks = [(list(genomes[part]), reference.codes) for part in parts]
    rows = [row for block in run_tasks(_block, tasks, n_jobs, "Aligning") for row in block]
    near = {name: row for name, row in zip(genomes.ids, rows, strict=True) if row}
    if far := [name for name in genomes.ids if name not in near]:
        warn(f"Too far from the reference {reference.id!r} to align, and left out: {some(far)}.")
    codes = np.array([row[0] for row in near.values()], np.uint8).reshape(len(near), size)
    return ReferenceAlignment(list(near), codes, reference, [row[1] for row in near.values()])


def _central(genomes: Genomes, n_jobs: int | None) -> Genome:
    genomes = genomes[sorted(genomes.ids)]
    shares = kmer_frequencies(genomes, 5, n_jobs=n_jobs).to_numpy()
    summary = genomes.summary().assign(apart=np.abs(shares - shares.mean(axis=0)).sum(axis=1))
    return genomes[str(summary.sort_values(["contigs", "ambiguous", "apart"]).index[0])]


def _block(
    genomes: list[Genome], reference: np.ndarray
) -> list[tuple[np.ndarray, frozenset[Mutation]] | None]:
    from .window_kernels import window_words

    reference = np.minimum(reference, alphabet.UNKNOWN)
    has_seed = np.zeros(4**_SEED + 1, bool)
    has_seed[window_words(reference, _SEED, False)] = True
    has_seed[-1] = False
    rows = []
    for genome in genomes:
        row = np.full(len(reference), alphabet.UNKNOWN, np.uint8)
        mutations: set[Mutation] = set()
        for contig in sorted(genome.contigs, key=lambda codes: (len(codes), codes.tobytes())):
            sides = [
                np.minimum(codes, alphabet.UNKNOWN)
                for codes in (contig, alphabet.reverse_complement(contig))
            ]
            best = max(sides, key=lambda codes: has_seed[window_words(codes, _SEED, False)].sum())
            mutations.update(_place(best, reference, row))
        rows.append((row, frozenset(mutations)) if row.min() < 4 else None)
    return rows


def _place(contig: np.ndarray, reference: np.ndarray, row: np.ndarray) -> list[Mutation]:
    """Write a contig into the row, unless it is too far from the reference; list its changes."""
    allowed = MOST_EDITS * np.count_nonzero(contig < 4)
    if not allowed or len(contig) - len(reference) > allowed:
        return []
    query, target = contig.tobytes(), reference.tobytes()
    found = edlib.align(query, target, "HW", "path", additionalEqualities=_ANY_BASE)
    if found["editDistance"] > allowed:
        return []
    at, read = found["locations"][0][0], 0
    edits: list[list[int]] = []  # Start and end in the reference and in the contig, and if gapped.
    for digits, step in re.findall(r"(\d+)(\D)", found["cigar"]):
        end, done = at + int(digits) * (step != "I"), read + int(digits) * (step != "D")
        if step != "I":
            row[at:end] = alphabet.GAP if step == "D" else contig[read:done]
        if step != "=":
            edits.append([at, end, read, done, step != "X"])
            while len(edits) > 1 and _belong_together(*edits[-2:]):
                last = edits.pop()
                edits[-1] = [edits[-1][0], last[1], edits[-1][2], last[3], True]
        at, read = end, done
    mutations = []
    for start, end, first, last_base, is_gapped in edits:
        around = contig[max(first - 1, 0) : last_base + 1]
        if is_gapped and (first == 0 or last_base == len(contig) or around.max() > 3):
            continue  # An overhang, or the edge of a run of N.
        mutations.append(Mutation.between(target, start, end, query[first:last_base]))
    return mutations


def _belong_together(before: list[int], after: list[int]) -> bool:
    return bool(before[4] or after[4]) and after[0] - before[1] <= _REACH
