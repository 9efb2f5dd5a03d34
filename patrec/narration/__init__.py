"""Speech for a timeline: synthesised, or the lecturer's own recordings."""

from patrec.narration.recordings import attach, script
from patrec.narration.speech import speak

__all__ = ["attach", "script", "speak"]
