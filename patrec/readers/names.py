"""What a column's name says of it, and finding a column or a class by what the user typed."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from numbers import Integral

from patrec.core.errors import InputError, suggestion
from patrec.readers.numbers import is_word, plain
from patrec.readers.options import items

_MEANINGS = {
    "label": r"(?:true )?(?:class(?:es)?|labels?|category|target|species|variety|group|cluster|outcome)"
    r"(?: ?(?:id|no|name|label|number))?"
    r"|(?:样本|所属)?(?:类|类别|分类|种类|类型|类标|标签|标记|品种)(?:号|编号|标签|标记)?",
    "id": r"(?:.+ )?id|id .+|(?:(?:sample|row|serial|case|obs|point|s|sl) ?)?(?:no|nr|number|index|id|#)"
    r"|idx|row|obs|sample|point|unnamed 0|.*(?:编号|序号|学号)|样本[号点]?|点号?|索引",
    "name": r"(?:.+ )?name|姓名|名称",
    "axis": r"[xyz]|(?:x|f|feature|特征) ?\d+",
    "total": r"(?:grand |sub)?totals?|sum|mean|average|avg|合计|总计|总和|小计|平均值?|均值",
}
_SIMPLIFIED = str.maketrans("樣屬類別種標籤簽記號編學點稱徵計總₁₂₃", "样属类别种标签签记号编学点称征计总123")


def tidy(text: str) -> str:
    """On one line, and with nothing that a terminal would obey."""
    if not text.isprintable():
        text = "".join(c for c in text if c.isspace() or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return unicodedata.normalize("NFC", " ".join(text.split()))


def shortened(text: str) -> str:
    return text if len(text) <= 40 else text[:39] + "…"


def quoted(text: str) -> str:
    return f"'{shortened(tidy(text))}'"


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def some(names: Sequence[str], count: int = 0, most: int = 6) -> str:
    more = (count or len(names)) - most
    return ", ".join(names[:most]) + (f" and {more:,} more" if more > 0 else "")


def means(name: str, kind: str) -> bool:
    """Whether a heading is one that is known for this kind of column. A class ID is no ID."""
    spaced = re.sub(r"(?<=[a-z])(?=I[Dd]$)|[-_.:]", " ", plain(name).translate(_SIMPLIFIED))
    known = re.fullmatch(_MEANINGS[kind], " ".join(spaced.casefold().split()))
    return bool(known) and not (kind == "id" and means(name, "label"))


def loose(name: str) -> str:
    return "".join(plain(name).casefold().split())


def nearest(wanted: str, names: Sequence[str]) -> str:
    mend = suggestion(shortened(wanted), map(shortened, names[:1000]))
    return mend if len(mend) < 300 else mend[:299] + "…"


def matches(wanted: str, names: Sequence[str]) -> list[int]:
    """The names that are spelt the same, or failing that, the same but for case, width and spaces."""
    exact = [index for index, name in enumerate(names) if name == wanted and name]
    return exact or [index for index, name in enumerate(names) if name and loose(name) == loose(wanted)]


def find(wanted: object, names: Sequence[str], option: str, thing: str = "column") -> int:
    """Text is a name, or a number from 1 as people type it. An integer is an index, as in Python."""
    count = len(names)
    if isinstance(wanted, Integral) and not isinstance(wanted, bool):
        if not -count <= int(wanted) < count:
            raise InputError(f"{option} has {wanted}, but in Python {thing}s count from 0 to {count - 1}.")
        return int(wanted) % count
    if not isinstance(wanted, str):
        raise InputError(f"{option} takes a {thing}'s name or number, not a {type(wanted).__name__}.")
    if len(found := matches(wanted, names)) > 1:
        raise InputError(f"{len(found)} {thing}s are called {quoted(wanted)}. Give {option} a number.")
    if found:
        return found[0]
    if re.fullmatch(r"[0-9]{1,9}", plain(wanted)) and 1 <= int(plain(wanted)) <= count:
        return int(plain(wanted)) - 1
    mend = f". {nearest(wanted, [*filter(None, names)])}" if any(names) else ", and they have no names."
    raise InputError(f"{option}: there is no {thing} {quoted(wanted)}. They run from 1 to {count}{mend}")


def listed(wanted: object, names: Sequence[str], option: str) -> list[object]:
    """The items of an option. Spaces separate them too, except within a name."""
    if isinstance(wanted, str):
        wanted = [wanted] if matches(wanted, names) else items(wanted)
    if not (given := list(wanted) if isinstance(wanted, Iterable) else [wanted]):
        raise InputError(f"{option} is empty.")
    if len(given) == 1 and isinstance(only := given[0], str) and not matches(only, names):
        parts = only.split()
        if parts and all(matches(part, names) or not is_word(part) for part in parts):
            return list(parts)
    return given


def find_all(wanted: object, names: Sequence[str], option: str, thing: str = "column") -> list[int]:
    found = [find(each, names, option, thing) for each in listed(wanted, names, option)]
    if len(set(found)) < len(found):
        raise InputError(f"{option} names a {thing} twice.")
    return found
