"""Finished segments and stills, by key. Entries appear whole or not at all, so renders can share them."""

import os
import re
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from patrec.core.errors import InputError
from patrec.core.files import cache_folder, probe, replace_bytes, writing

_DEFAULT_MEGABYTES = 2000
_MEND = "Set PATREC_CACHE_DIR to another folder, or pass --no-cache."
# The folder may be one that the user keeps other things in, so nothing else is counted or deleted.
_OWN_NAME = re.compile(r"([0-9a-f]{64}|\.patrec-[0-9a-f]{32})\.\w+")
_SHELVES = ("pictures", "speech")


class Usage(NamedTuple):
    folder: Path
    entries: int
    size: int
    limit: int


def read(key: str) -> bytes | None:
    """None if the entry is missing or damaged."""
    try:
        entry = _path(key).read_bytes()
    except OSError:
        return None
    checksum, content = entry[:32], entry[32:]
    if checksum != _checksum(key, content):
        return None
    with suppress(OSError):
        os.utime(_path(key))
    return content


def write(key: str, content: bytes) -> None:
    # The scratch file is gone if the cache was cleared meanwhile, which loses only this entry.
    with writing(cache_folder(), _MEND), suppress(FileNotFoundError):
        replace_bytes(_path(key), _checksum(key, content) + content)


def check_writable() -> None:
    with writing(cache_folder(), _MEND):
        probe(cache_folder() / _SHELVES[0])


def is_empty() -> bool:
    return not any((cache_folder() / _SHELVES[0]).glob("*.bin"))


def limit() -> int:
    typed = os.environ.get("PATREC_CACHE_MB") or str(_DEFAULT_MEGABYTES)
    if not typed.isdecimal():
        raise InputError(f"PATREC_CACHE_MB takes a whole number of megabytes, not '{typed}'.")
    return int(typed) * 1_000_000


def usage() -> Usage:
    sizes = [size for _, size, _ in _entries()]
    return Usage(cache_folder(), len(sizes), sum(sizes), limit())


def trim(most: int) -> None:
    """Keeps the most recently used entries that fit in `most` bytes."""
    for _, size, path in sorted(_entries(), reverse=True):
        most -= size
        if most < 0:
            with writing(cache_folder(), _MEND):
                path.unlink(missing_ok=True)


def clear() -> None:
    trim(-1)


def _path(key: str) -> Path:
    return cache_folder() / _SHELVES[0] / f"{key}.bin"


def _checksum(key: str, content: bytes) -> bytes:
    return sha256(key.encode() + content).digest()


def _entries() -> list[tuple[int, int, Path]]:
    """When each entry was last used, its size and its path."""
    entries = []
    for path in (path for shelf in _SHELVES for path in (cache_folder() / shelf).glob("*")):
        if _OWN_NAME.fullmatch(path.name):
            with suppress(FileNotFoundError):
                status = path.stat()
                entries.append((status.st_mtime_ns, status.st_size, path))
    return entries
