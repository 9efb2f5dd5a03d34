"""What the picture can show of the data. The story must know, so that its words match."""

from patrec.core.dataset import Dataset
from patrec.look import Look

NAMED = 14  # up to so many samples, each has a label on the plot


def drawn_features(data: Dataset, look: Look) -> tuple[int, ...]:
    """Empty where the plot shows the first two principal components instead."""
    count = data.points.shape[1]
    return look.axes or (tuple(range(count)) if count <= 3 else ())


def true_dimensions(data: Dataset, look: Look) -> int | None:
    """How many dimensions the plot has, or None if it is a projection that loses some."""
    count = data.points.shape[1]
    return count if len(drawn_features(data, look)) == count else None


def shortened(name: str, most: int) -> str:
    """A user's name for something, cut to about the width of `most` Latin letters."""
    most = most if name.isascii() else most // 2
    return name if len(name) <= most else f"{name[: most // 2]}…{name[-(most - 1) // 2 :]}"
