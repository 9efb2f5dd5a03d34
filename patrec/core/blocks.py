"""Large arrays are worked on a block at a time, so that no step needs a second copy of them."""

from collections.abc import Iterator

BLOCK = 1 << 16  # numbers worked on at once: few enough to stay in the processor's cache


def blocks(count: int, width: int) -> Iterator[slice]:
    """Slices that cover `count` rows of `width` numbers each."""
    step = max(BLOCK // width, 1)
    return (slice(start, start + step) for start in range(0, count, step))
