"""The failures that users are told about, in one message that names the cause and the mend."""

from collections.abc import Iterable
from difflib import get_close_matches


class PatrecError(Exception):
    """The work could not be finished. The command line exits with 1."""


class InputError(PatrecError, ValueError):
    """The data, an option or a file is at fault. The command line exits with 2."""


def suggestion(word: str, valid: Iterable[str]) -> str:
    """A sentence that names the valid word nearest to a misspelt one, or else all of them."""
    choices = list(valid)
    nearest = get_close_matches(word, choices, n=1)
    return f"Did you mean '{nearest[0]}'?" if nearest else f"Choose from: {', '.join(choices)}."


def flag(option: str) -> str:
    """An option as the command line spells it."""
    return "-k" if option == "k" else f"--{option.replace('_', '-')}"
