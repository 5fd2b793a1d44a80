"""Naming genomes by translated search, fused with composition, ends and k-mer topology."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from .._core.errors import InputError, some, warn
from .._core.files import PathLike
from ..distances.neighbours import id_order
from ..sequences.genomes import Genomes, GenomesLike, as_genomes
from ..sequences.labels import LabelsLike, match_labels
from . import model_file, weighing
from .evidence import Evidence, Masks, Reference
from .isolates import call_isolates
from .weighing import Classes

COLUMNS = (
    *("family", "confidence", "genus", "genus_confidence", "novel", "novelty", "basis"),
    *("neighbour", "e_value", "identity", "coverage", "strand", "query_start", "query_end"),
    *("neighbour_start", "neighbour_end", "other_neighbours", "runner_up", "runner_up_chance"),
    *("isolate", "isolate_family", "isolate_confidence", "segments_agree"),
)


class GenomeClassifier(ClassifierMixin, BaseEstimator):
    """Name the family and genus of viral genomes, segments or fragments.

    Proteins in all six frames are searched against the reference's. Where they have no homologue,
    the call rests on composition, layout, the genome's ends and k-mer topology. An answer depends
    neither on the strand, nor on the other queries, nor on the order of the reference.

    Confidence was calibrated on the families of RNA viruses; see ``docs/identify.md``.
    """

    def __init__(self, *, n_jobs: int | None = None) -> None:
        self.n_jobs = n_jobs

    def fit(
        self, genomes: GenomesLike, labels: LabelsLike, *, genus: LabelsLike | None = None
    ) -> Self:
        """Index a reference. A Series is matched by id, and a list by position.

        ``labels`` gives families, or is a table with the columns ``group`` and ``genus``. Genomes
        without a family are left out, and a genus may be missing.
        """
        genomes = as_genomes(genomes)
        return self._index(genomes, _taxonomy(genomes, labels, genus))

    def add(
        self, genomes: GenomesLike, labels: LabelsLike, *, genus: LabelsLike | None = None
    ) -> Self:
        """Add genomes, with the same result as fitting all at once."""
        check_is_fitted(self)
        genomes = as_genomes(genomes)
        if known := [name for name in genomes.ids if name in self.labels_.index]:
            raise InputError(
                f"The reference already holds {some(known)}. Give new genomes new ids."
            )
        table = pd.concat([self.labels_, _taxonomy(genomes, labels, genus)])
        return self._index(Genomes([*self.reference_.genomes, *genomes]), table)

    def _index(self, genomes: Genomes, table: pd.DataFrame) -> Self:
        table = table.dropna(subset="family")
        if table.empty:
            raise InputError("No genome has a label.")
        keys = {name: (str(family), str(genus)) for name, family, genus in table.itertuples()}
        order = sorted(keys, key=lambda name: (keys[name], id_order(name)))
        self.reference_ = Reference(genomes[order], weighing.fitted_weights(), self.n_jobs)
        self.labels_ = table.loc[order]
        self.classes_ = np.array(sorted(set(table.family), key=str))
        self.families_ = Classes.from_keys([keys[name][0] for name in order])
        self.genera_ = Classes.from_keys([keys[name] for name in order])
        self._names = np.column_stack([order, self.labels_.to_numpy(object)])
        return self

    def predict(self, genomes: GenomesLike) -> np.ndarray:
        """The likeliest family of each genome, in input order, however unsure; see ``search``."""
        families = [rows[0]["family"] for rows in self.calls(as_genomes(genomes))]
        return np.array(families, self.classes_.dtype)

    def search(self, genomes: GenomesLike, *, isolates: LabelsLike | None = None) -> pd.DataFrame:
        """A call for each genome with its confidence and evidence; ``COLUMNS`` lists the columns.

        ``isolates`` names the isolate of each query, so that its segments are also called together.
        """
        genomes = as_genomes(genomes)
        rows = [row for (row,) in self.calls(genomes)]
        table = pd.DataFrame(rows, pd.Index(genomes.ids, name="id"), list(COLUMNS))
        if len(empty := table.index[table.basis == "nothing"]):
            warn(f"Too few unambiguous bases to say anything of {some(empty)}.")
        groups = table.index.to_series()
        groups = groups if isolates is None else match_labels(isolates, genomes).fillna(groups)
        places = [name for name in COLUMNS if name.endswith(("_start", "_end"))]
        return call_isolates(table, groups).astype(dict.fromkeys(places, "Int64"))

    def calls(self, genomes: Genomes, masks: Masks | None = None) -> Iterator[list[dict[str, Any]]]:
        """For each genome, a call under each of its masks of the rows of ``labels_``."""
        check_is_fitted(self)
        return self.reference_.map(self._call, genomes, masks, self.n_jobs)

    def _call(self, evidence: Evidence) -> dict[str, Any]:
        weights, families = weighing.fitted_weights(), self.families_
        chances = weighing.probabilities(
            *weighing.class_features(evidence, families), weights["family"]
        )
        first, *others = np.argsort(-chances, kind="stable")[:2]
        features = weighing.call_features(evidence, families, chances)
        novelty = weighing.logistic(features, weights["novelty"])
        confidence = weighing.logistic(features, weights["family_confidence"])
        call = {"family": self._names[families.starts[first], 1], "confidence": confidence}
        call |= {"novelty": novelty, "novel": novelty > 0.5} | self._match(evidence, first)
        if others and chances[others[0]]:
            runner_up = self._names[families.starts[others[0]], 1]
            call |= {"runner_up": runner_up, "runner_up_chance": chances[others[0]]}
        if evidence.known_bases < 30:
            return call | {"confidence": 0.0, "novelty": 1.0, "novel": True, "basis": "nothing"}
        return call | self._genus(evidence, first, confidence)

    def _genus(self, evidence: Evidence, family: int, confidence: float) -> dict[str, Any]:
        weights, genera = weighing.fitted_weights(), self.genera_
        within, names = self.families_.of[genera.starts] == family, self._names[genera.starts, 2]
        if pd.isna(names[within]).all():
            return {}
        features, possible = weighing.class_features(evidence, genera)
        chances = weighing.probabilities(features, possible & within, weights["genus"])
        if pd.isna(genus := names[chances.argmax()]):
            return {}
        features = weighing.call_features(evidence, genera, chances)
        sure = weighing.logistic(features, weights["genus_confidence"])
        return {"genus": genus, "genus_confidence": min(sure, confidence)}

    def _match(self, evidence: Evidence, family: int) -> dict[str, Any]:
        """The neighbours within a family, and the best match where it shows homology."""
        hits, members = weighing.members_of(evidence, self.families_, family)
        hits = hits[evidence.significance[hits] >= weighing.HOMOLOGOUS]
        nearest = evidence.hits["genome"][hits] if len(hits) else members
        names = self._names[nearest[:4], 0]
        found = {
            "basis": "composition",
            "neighbour": names[0],
            "other_neighbours": "; ".join(names[1:]),
        }
        if not len(hits):
            return found
        hit, own = evidence.hits[hits[0]], self.reference_.signatures
        query = evidence.arrangement.as_given(
            *evidence.translation.locate(hit["query_start"], hit["query_end"])
        )
        target = own.arrangements[nearest[0]].as_given(
            *own.translations[nearest[0]].locate(hit["target_start"], hit["target_end"])
        )
        return found | {
            "basis": "homology",
            "e_value": np.exp(-evidence.significance[hits[0]]),
            "identity": hit["identical"] / max(hit["compared"], 1),
            "coverage": min(3 * hit["covered"] / evidence.translation.bases, 1),
            "strand": "same" if query[2] == target[2] else "opposite",
            "query_start": query[0],
            "query_end": query[1],
            "neighbour_start": target[0],
            "neighbour_end": target[1],
        }

    def save(self, path: PathLike) -> None:
        """Write the reference to a versioned file that holds no pickle."""
        check_is_fitted(self)
        model_file.write(path, self.reference_.genomes, self.labels_)

    @classmethod
    def load(cls, path: PathLike, *, n_jobs: int | None = None) -> Self:
        """Read a saved reference, and index it."""
        return cls(n_jobs=n_jobs)._index(*model_file.read(path))


def _taxonomy(genomes: Genomes, labels: LabelsLike, genus: LabelsLike | None) -> pd.DataFrame:
    matched = match_labels(labels, genomes)
    if isinstance(matched, pd.DataFrame):
        if not (columns := [name for name in ("group", "family") if name in matched]):
            raise InputError(
                f"Labels need a column 'group' or 'family'; got {some(matched.columns)}."
            )
        matched, genus = matched[columns[0]], matched.get("genus") if genus is None else genus
    genera = None if genus is None else match_labels(genus, genomes, complete=False)
    table = pd.DataFrame({"family": matched, "genus": genera}, dtype=object)
    return table.where(table.notna(), None)
