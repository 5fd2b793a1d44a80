"""A saved classifier: its genomes and labels in a NumPy archive, without pickle.

The index is rebuilt on loading, so a file stays valid when the search changes. Format 1 holds
``about`` (JSON: format, version, ids, family, genus), ``lengths``, and the ``letters`` end to end.
"""

import json
import zipfile
import zlib
from pathlib import Path

import numpy as np
import pandas as pd

from .._core.errors import InputError
from .._core.files import PathLike, atomic_path
from ..sequences.genomes import Genomes, as_genomes

_FORMAT, _VERSION = "kmerspace GenomeClassifier", 1


def write(path: PathLike, genomes: Genomes, labels: pd.DataFrame) -> None:
    about = {"format": _FORMAT, "version": _VERSION, "ids": genomes.ids, **labels.to_dict("list")}
    with atomic_path(Path(path).expanduser()) as temporary, temporary.open("wb") as handle:
        np.savez_compressed(
            handle,
            about=np.frombuffer(json.dumps(about).encode(), np.uint8),
            lengths=[len(genome.codes) for genome in genomes],
            letters=np.frombuffer("".join(map(str, genomes)).encode(), np.uint8),
        )


def read(path: PathLike) -> tuple[Genomes, pd.DataFrame]:
    try:
        with np.load(Path(path).expanduser(), allow_pickle=False) as stored:
            about = json.loads(stored["about"].tobytes())
            if (about["format"], about["version"]) != (_FORMAT, _VERSION):
                raise InputError(
                    f"{path} has format version {about['version']}, and this release reads "
                    f"{_VERSION}. Upgrade kmerspace."
                )
            pieces = np.split(stored["letters"], np.cumsum(stored["lengths"])[:-1])
            texts = dict(
                zip(about["ids"], (piece.tobytes().decode() for piece in pieces), strict=True)
            )
            labels = pd.DataFrame(about, about["ids"], ["family", "genus"], dtype=object)
    except InputError:
        raise
    except FileNotFoundError:
        raise InputError(f"{path}: no such file.") from None
    except (OSError, EOFError, ValueError, KeyError, TypeError, zipfile.BadZipFile, zlib.error):
        raise InputError(f"{path} is not a saved GenomeClassifier, or it is damaged.") from None
    return as_genomes(texts), labels
