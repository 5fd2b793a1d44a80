"""Where the compendium's files are, in a checkout and in an installed wheel."""

import os
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parents[1]
IS_CHECKOUT = not (PACKAGE / "_carried").is_dir()
ROOT = PACKAGE.parents[1] if IS_CHECKOUT else PACKAGE / "_carried"
NOTEBOOKS = ROOT / "notebooks"
DATA = ROOT / "data"


def raw_data() -> Path:
    """The folder of downloaded datasets."""
    default = DATA / "raw" if IS_CHECKOUT else platformdirs.user_data_path("kmerspace")
    return Path(os.environ.get("KMERSPACE_DATA") or default)


def cache() -> Path:
    """The folder of compiled kernels and cached features. It is safe to delete."""
    return Path(os.environ.get("KMERSPACE_CACHE") or platformdirs.user_cache_path("kmerspace"))
