"""Reading whole files within the limits, and writing them atomically."""

import hashlib
import lzma
import os
import tempfile
import uuid
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from xopen import xopen

from . import limits
from .errors import InputError

PathLike = str | os.PathLike[str]
COMPRESSIONS = (".gz", ".bz2", ".xz")


@contextmanager
def open_input(path: Path) -> Iterator[IO[bytes]]:
    """Open a plain or compressed file; a missing or damaged one raises ``InputError``."""
    try:
        with xopen(path, "rb", threads=0) as handle:
            yield handle
    except FileNotFoundError:
        raise InputError(f"{path}: no such file.") from None
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise InputError(
            f"{path} cannot be read; it may be truncated or damaged: {error}"
        ) from None


def read_bytes(path: Path) -> bytearray:
    """The decompressed content of a file."""
    data = bytearray()
    with open_input(path) as handle:
        _check_size(path, path.stat().st_size)
        while chunk := handle.read(2**24):
            data += chunk
            _check_size(path, len(data))
    return data


def _check_size(path: Path, size: int) -> None:
    advice = "Split the file, or take a subset of its records."
    if size > limits.MAX_FILE_BYTES:
        raise InputError(
            f"{path} holds more than {limits.MAX_FILE_BYTES / 1e9:g} GB, the limit. {advice}"
        )
    limits.require_memory(2 * size, f"Reading {path}", advice)


def decode(data: bytes | bytearray, where: object) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{where} is not UTF-8 text. Save it again as UTF-8.") from None


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path)


@contextmanager
def atomic_path(path: PathLike) -> Iterator[Path]:
    """Yield a temporary path that replaces ``path`` if the block succeeds."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists() and not (path.is_file() or path.is_dir()):  # /dev/stdout, or a named pipe.
        yield path
        return
    temporary = path.with_name(f".{uuid.uuid4().hex}{path.suffix}")
    try:
        yield temporary
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


@contextmanager
def staged_folder(folder: Path) -> Iterator[Path]:
    """Yield an empty folder that takes the place of ``folder`` if the block succeeds."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".staging-", dir=folder.parent) as scratch:
        stage = Path(scratch, "new")
        stage.mkdir()
        yield stage
        if folder.exists():
            folder.rename(Path(scratch, "old"))
        stage.rename(folder)


def write_text(path: PathLike, text: str) -> None:
    with atomic_path(path) as temporary:
        temporary.write_text(text, encoding="utf-8", newline="\n")


def checksum(paths: Iterable[Path]) -> str:
    """SHA-256 of the files' contents, joined in the given order."""
    digest = hashlib.sha256()
    for path in paths:
        with path.open("rb") as handle:
            while chunk := handle.read(2**20):
                digest.update(chunk)
    return digest.hexdigest()
