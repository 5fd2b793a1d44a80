"""The filters that Pechlivanis et al. (2021) apply to a table of k-mer counts."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from .._core.limits import check_integer
from ..sequences.alphabet import UNKNOWN
from ..sequences.genomes import GenomesLike, as_genomes
from ..sequences.labels import match_labels
from .feature_tables import check_table


@dataclass(frozen=True, eq=False)
class Filtered:
    """``fails`` has a row per genome or k-mer and a column per filter, in the order applied."""

    fails: pd.DataFrame

    @property
    def kept(self) -> list[str]:
        return list(self.fails.index[~self.fails.any(axis=1)])

    def report(self) -> pd.DataFrame:
        """How many fail each filter, how many it drops after the earlier ones, and what is left."""
        gone = self.fails.cummax(axis=1).sum().astype(int)
        columns = {
            "fail": self.fails.sum().astype(int),
            "dropped": gone - gone.shift(fill_value=0),
            "left": len(self.fails) - gone,
        }
        return pd.DataFrame(columns).rename_axis("filter")


def filter_genomes(
    genomes: GenomesLike,
    metadata: pd.DataFrame | pd.Series | None = None,
    *,
    most_a: int | None = 6,
    most_n: int | None = 0,
) -> Filtered:
    """Drop genomes with over ``most_a`` As in a row, over ``most_n`` Ns, or no metadata at all.

    The defaults are the paper's; the first is aimed at the poly-A tail. None switches a filter off.

    >>> filter_genomes({"a": "CAAAAAAC", "b": "CAAAAAAAC", "c": "CANC"}).kept
    ['a']
    """
    genomes = as_genomes(genomes)
    fails = pd.DataFrame(index=pd.Index(genomes.ids, name="id"))
    if most_a is not None:
        run = bytes(min(check_integer("most_a", most_a, 0), max(map(len, genomes))) + 1)
        fails[f"more than {most_a} As in a row"] = [run in g.codes.tobytes() for g in genomes]
    if most_n is not None:
        unknown = np.array([np.count_nonzero(genome.codes == UNKNOWN) for genome in genomes])
        fails[f"more than {most_n} Ns"] = unknown > check_integer("most_n", most_n, 0)
    if metadata is not None and metadata.size:
        fails["no metadata"] = pd.DataFrame(match_labels(metadata, genomes)).isna().all(axis=1)
    return Filtered(fails)


def filter_kmers(counts: pd.DataFrame, *, most_a: int | None = 8) -> Filtered:
    """Drop k-mers with over ``most_a`` As in a row, and those with ``near_zero_variance``."""
    fails = pd.DataFrame(index=counts.columns)
    if most_a is not None:
        pattern = f"A{{{check_integer('most_a', most_a, 0, 10**9) + 1}}}"
        fails[f"more than {most_a} As in a row"] = counts.columns.str.contains(pattern)
    return Filtered(fails.assign(**{"near-zero variance": near_zero_variance(counts).near_zero}))


def near_zero_variance(
    table: pd.DataFrame, *, frequency_ratio: float = 95 / 5, percent_unique: float = 10
) -> pd.DataFrame:
    """Flag columns that hardly vary, as caret's ``nearZeroVar`` does; one row per column.

    A column is ``near_zero`` if it has one value only, or if its commonest value is over
    ``frequency_ratio`` times as frequent as the next and its distinct values number at most
    ``percent_unique`` per 100 rows.
    """
    table = check_table(table, columns=0)
    ratios, distinct = np.zeros(table.shape[1]), np.ones(table.shape[1])
    values = table.to_numpy()
    for at in np.flatnonzero((values != values[0]).any(axis=0)):
        tally = np.sort(np.unique(values[:, at], return_counts=True)[1])
        ratios[at], distinct[at] = tally[-1] / tally[-2], len(tally)
    percent = 100 * distinct / len(table)
    flagged = (distinct == 1) | ((ratios > frequency_ratio) & (percent <= percent_unique))
    columns = {"frequency_ratio": ratios, "percent_unique": percent, "near_zero": flagged}
    return pd.DataFrame(columns, table.columns)
