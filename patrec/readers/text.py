"""Files as bytes and as text, whatever their encoding and line ends."""

import os
import re
from itertools import islice
from pathlib import Path

from patrec.core import limits
from patrec.core.errors import InputError

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_ENCODINGS = (*_UNICODE, "gb18030", "big5hkscs", "cp1252")
_FOREIGN_WORD = re.compile(rb"[A-Za-z]{0,12}[\x80-\xff][0-9@-\xff]*")
_EVIDENCE = 10_000


def at_home(path: Path) -> Path:
    """`Path.expanduser` fails on a name such as ~$book.xlsx."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    if (path := at_home(path)).is_dir():
        raise InputError(f"{path} is a folder, not a file.")
    try:
        with path.open("rb") as file:
            size = path.stat().st_size
            content = b"" if size > limit else file.read(size or limit + 1)  # a pipe has no size
    except FileNotFoundError:
        raise InputError(f"There is no such file: {path}.") from None
    except (OSError, ValueError) as error:
        raise InputError(f"{path} cannot be read: {getattr(error, 'strerror', error)}.") from error
    if max(size, len(content)) > limit:
        raise InputError(f"{path} is larger than the limit of {limit / 1e6:g} MB.")
    if not content:
        raise InputError(f"{path} is empty.")
    return content


def read_text(path: Path, limit: int = limits.FILE_BYTES) -> str:
    return decode(read_bytes(path, limit), str(path))


def decode(content: bytes, name: str, encoding: str | None = None) -> str:
    """Every line of the result ends in a line feed alone."""
    encoding = encoding or _encoding(content, name)
    try:
        text = content.decode(encoding)
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        mend = "Save the file as UTF-8, or name its encoding with --encoding."
        raise InputError(f"{name}, line {line}: this is not sound text in {encoding}. {mend}") from error
    except LookupError, ValueError, TypeError:
        raise InputError(f"--encoding takes a name such as gbk or shift_jis, not {encoding!r}.") from None
    if "\0" in text:
        raise InputError(f"{name} is a binary file, or damaged text.")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\ufeff", "").removesuffix("\x1a")


def _encoding(content: bytes, name: str) -> str:
    if content.isascii() and b"\0" not in content:
        return "ascii"
    import chardet

    # Given a whole table, chardet takes the same two Chinese labels on every line for Western text.
    # It takes GBK's ω and Ⅱ for Big5, so they are no evidence.
    words = dict.fromkeys(word[0] for word in islice(_FOREIGN_WORD.finditer(content), _EVIDENCE))
    telling, start = (word for word in words if word[0] not in b"\xa2\xa6"), content[:_EVIDENCE]
    evidence = start if b"\0" in start or start.startswith(b"%PDF") else b" ".join(telling)
    found = chardet.detect(evidence, include_encodings=_ENCODINGS, empty_input_encoding="gb18030")
    if found["encoding"] is None:
        what = "a picture" if str(found["mime_type"]).startswith("image/") else "a binary file"
        raise InputError(f"{name} is {what} ({found['mime_type']}), not text.")
    return found["encoding"]
