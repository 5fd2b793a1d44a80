"""Close genomes aligned one by one to a reference, by edit distance (edlib)."""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import edlib
import numpy as np
from Bio.Align import PairwiseAligner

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
_MOST_CELLS = 10**7
_REACH = 10
"""Edits this close to a gap are aligned again: unit costs scatter one gap over chance matches."""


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

    For close genomes this stands in for a multiple alignment. The surroundings of each gap are
    aligned again with affine costs. A genome with no contig within 0.2 edits per base of the
    reference is left out, and named in a warning. Time per genome is quadratic in its length.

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
    edits: list[_Edit] = []
    for digits, step in re.findall(r"(\d+)(\D)", found["cigar"]):
        end, done = at + int(digits) * (step != "I"), read + int(digits) * (step != "D")
        if step != "I":
            row[at:end] = alphabet.GAP if step == "D" else contig[read:done]
        if step != "=":
            edit = _Edit(at, end, read, done, step != "X")
            while edits and edits[-1].joins(edit):
                edit = edits.pop()._replace(end=end, done=done, is_gapped=True)
            edits.append(edit)
        at, read = end, done
    return [mutation for edit in edits for mutation in _settle(edit, contig, reference, row)]


class _Edit(NamedTuple):
    """The contig's ``[read:done]`` stands against the reference's ``[start:end]``."""

    start: int
    end: int
    read: int
    done: int
    is_gapped: bool

    def joins(self, later: "_Edit") -> bool:
        return (self.is_gapped or later.is_gapped) and later.start - self.end <= _REACH


def _settle(
    edit: _Edit, contig: np.ndarray, reference: np.ndarray, row: np.ndarray
) -> list[Mutation]:
    """Write an edit's final form into the row, and list its mutations."""
    edit = _ungapped_end(edit, contig, reference)
    if edit.is_gapped and (edit.read == 0 or edit.done == len(contig)):
        return []  # An overhang.
    mutations = []
    for start, end, read, done, is_gapped in _realign(edit, contig, reference):
        bases = contig[read:done]
        if not is_gapped:
            row[start:end] = bases
            differs = _differs(bases, reference[start:end])
            runs = [found.span() for found in re.finditer(b"\1+", differs.tobytes())]
            mutations += [Mutation(start + a, start + b, bases[a:b].tobytes()) for a, b in runs]
            continue
        row[start:end] = alphabet.GAP
        if contig[max(read - 1, 0) : done + 1].max() < 4:  # Beside a run of N, a gap means little.
            mutations.append(Mutation.between(reference.tobytes(), start, end, bases.tobytes()))
    return mutations


def _realign(edit: _Edit, contig: np.ndarray, reference: np.ndarray) -> list[_Edit]:
    """The gaps and ungapped stretches of an edit, when opening a gap has a cost of its own."""
    start, end, read, done, is_gapped = edit
    if not is_gapped or start == end or read == done or (end - start) * (done - read) > _MOST_CELLS:
        return [edit]
    aligner = PairwiseAligner(
        match_score=2, mismatch_score=-4, open_gap_score=-9, extend_gap_score=-1, wildcard="N"
    )
    best = aligner.align(alphabet.decode(reference[start:end]), alphabet.decode(contig[read:done]))[
        0
    ]
    corners = np.add(best.coordinates.T, (start, read)).tolist()
    return [_Edit(a, b, c, d, b - a != d - c) for (a, c), (b, d) in pairwise(corners)]


def _ungapped_end(edit: _Edit, contig: np.ndarray, reference: np.ndarray) -> _Edit:
    """Close a gap near an end of the contig, if substitutions up to there cost about the same."""
    start, end, read, done, is_gapped = edit
    if is_gapped and done <= _REACH:
        other = _Edit(end - done, end, 0, done, False)
    elif is_gapped and len(contig) - read <= _REACH:
        other = _Edit(start, start + len(contig) - read, read, len(contig), False)
    else:
        return edit
    if other.start < 0 or other.end > len(reference):
        return edit
    cost = _differs(contig[other.read : other.done], reference[other.start : other.end]).sum()
    return other if cost <= max(end - start, done - read) + 1 else edit


def _differs(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return (a != b) & (np.maximum(a, b) < 4)
