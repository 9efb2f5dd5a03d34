"""Animated lessons on the classic pattern-recognition algorithms."""
