"""A folder that patrec shares with its user. A record of digests tells whose each file is."""

import hashlib
import os
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import msgspec

from patrec.core.errors import InputError
from patrec.core.files import replace_bytes, replacing

RECORD = ".patrec-site.json"


class _Record(msgspec.Struct):
    version: Literal[1]
    files: dict[str, list[str]]  # the SHA-256 digests that patrec's own file may have


class OwnedFolder:
    """Refuses at once if one of `names` is another's file, or one of patrec's that has been edited since."""

    def __init__(self, folder: Path, names: Sequence[str]) -> None:
        self._folder, self._names = folder, names
        self._check()

    def update(self, draft: Path) -> None:
        """Copies in the named files that differ. Nothing is deleted: other pages may link to it."""
        record, present = self._check()  # again, since rendering takes a while
        wanted = {name: _digest(draft / name) for name in self._names}
        changed = [name for name in self._names if wanted[name] != present.get(name)]
        if not changed:
            return
        # The record goes first, with both digests, so that an interrupted update still knows its files.
        record.files |= {_key(name): [*filter(None, [present.get(name)]), wanted[name]] for name in changed}
        replace_bytes(self._folder / RECORD, msgspec.json.format(msgspec.json.encode(record)))
        for name in changed:
            with replacing(self._folder / name) as scratch:
                shutil.copyfile(draft / name, scratch)

    def _check(self) -> tuple[_Record, dict[str, str]]:
        record, present = self._record(), {}
        for name in self._names:
            path = self._folder / name
            for parent in path.parents:
                if parent.exists() and not parent.is_dir():
                    raise InputError(
                        f"{parent} is a file, where the site needs a folder. Choose another with -o."
                    )
            if path.exists() or path.is_symlink():
                if not path.is_file() or _digest(path) not in record.files.get(_key(name), ()):
                    cause = (
                        "was edited after patrec wrote it"
                        if _key(name) in record.files
                        else "is not patrec's"
                    )
                    raise InputError(
                        f"{path} {cause}, and would be replaced. Move it, or choose another folder."
                    )
                present[name] = _digest(path)
        return record, present

    def _record(self) -> _Record:
        path = self._folder / RECORD
        try:
            return msgspec.json.decode(path.read_bytes(), type=_Record) if path.exists() else _Record(1, {})
        except msgspec.DecodeError as error:
            raise InputError(f"{path} is damaged or too new ({error}). Choose another folder.") from error


def _key(name: str) -> str:
    """The same text for a file's name in any locale."""
    return os.fsencode(name).decode(errors="backslashreplace")


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
