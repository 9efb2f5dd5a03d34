"""What a column's name says of it, and finding a column or a class by what the user typed."""

import re
import unicodedata
from collections.abc import Sequence
from numbers import Integral

from patrec.core.errors import InputError, suggestion
from patrec.readers.numbers import is_word, plain
from patrec.readers.options import items

_LABEL = re.compile(
    r"(?:true )?(?:class(?:es)?|labels?|category|target|species|variety|group|cluster|outcome)"
    r"(?: ?(?:id|no|name|label|number))?"
    r"|(?:样本|所属)?(?:类|类别|分类|种类|类型|类标|标签|标记|品种)(?:号|编号|标签|标记)?"
)
_ID = re.compile(
    r"(?:.+ )?id|id .+|(?:(?:sample|row|serial|case|obs|point|s|sl) ?)?(?:no|nr|number|index|id|#)"
    r"|idx|row|obs|sample|unnamed 0|.*(?:编号|序号|学号)|样本号?|索引"
)
_TOTAL = re.compile(r"(?:grand |sub)?totals?|sum|mean|average|avg|合计|总计|总和|小计|平均值?|均值")


def tidy(text: str) -> str:
    """On one line, and with nothing that a terminal would obey."""
    if not text.isprintable():
        text = "".join(c for c in text if c.isspace() or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return unicodedata.normalize("NFC", " ".join(text.split()))


def shortened(text: str) -> str:
    return text if len(text) <= 40 else text[:39] + "…"


def quoted(text: str) -> str:
    return f"'{shortened(tidy(text))}'"


def _words(name: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=I[Dd]$)|[-_.:]", " ", plain(name))
    return " ".join(spaced.casefold().split())


def names_label(name: str) -> bool:
    return bool(_LABEL.fullmatch(_words(name)))


def names_id(name: str) -> bool:
    return bool(_ID.fullmatch(_words(name))) and not names_label(name)


def names_name(name: str) -> bool:
    return _words(name) in ("name", "姓名", "名称")


def names_total(word: str) -> bool:
    return bool(_TOTAL.fullmatch(_words(word)))


def nearest(wanted: str, names: Sequence[str]) -> str:
    mend = suggestion(shortened(wanted), map(shortened, names[:1000]))
    return mend if len(mend) < 300 else mend[:299] + "…"


def matches(wanted: str, names: Sequence[str]) -> list[int]:
    """The names that are spelt the same, or failing that, the same but for case, width and spaces."""

    def loose(name: str) -> str:
        return "".join(plain(name).casefold().split())

    exact = [index for index, name in enumerate(names) if name == wanted and name]
    return exact or [index for index, name in enumerate(names) if name and loose(name) == loose(wanted)]


def find(wanted: object, names: Sequence[str], option: str, thing: str = "column") -> int:
    """Text is a name, or a number from 1 as people type it. An integer is an index, as in Python."""
    count = len(names)
    if isinstance(wanted, Integral) and not isinstance(wanted, bool):
        if not -count <= int(wanted) < count:
            raise InputError(
                f"{option} has {wanted}, but in Python the {thing}s count from 0 to {count - 1}."
            )
        return int(wanted) % count
    if not isinstance(wanted, str):
        raise InputError(f"{option} takes a {thing}'s name or number, not a {type(wanted).__name__}.")
    if len(found := matches(wanted, names)) > 1:
        raise InputError(
            f"{len(found)} {thing}s are called {quoted(wanted)}. Give {option} a number instead."
        )
    if found:
        return found[0]
    if re.fullmatch(r"[0-9]{1,9}", plain(wanted)) and 1 <= int(plain(wanted)) <= count:
        return int(plain(wanted)) - 1
    named = [name for name in names if name]
    raise InputError(
        f"{option}: there is no {thing} {quoted(wanted)}. Their numbers run from 1 to {count}"
        + (f". {nearest(wanted, named)}" if named else ", and they have no names.")
    )


def listed(wanted: object, names: Sequence[str], option: str) -> list[object]:
    """The items of an option. Spaces separate them too, except within a name."""
    if isinstance(wanted, str):
        wanted = [wanted] if matches(wanted, names) else items(wanted)
    try:
        given = list(wanted)  # type: ignore[call-overload]
    except TypeError:
        given = [wanted]
    if not given:
        raise InputError(f"{option} is empty.")
    if len(given) == 1 and isinstance(only := given[0], str) and not matches(only, names):
        parts = only.split()
        if parts and all(matches(part, names) or not is_word(part) for part in parts):
            return list(parts)
    return list(given)


def find_all(wanted: object, names: Sequence[str], option: str, thing: str = "column") -> list[int]:
    found = [find(each, names, option, thing) for each in listed(wanted, names, option)]
    if len(set(found)) < len(found):
        raise InputError(f"{option} names a {thing} twice.")
    return found
