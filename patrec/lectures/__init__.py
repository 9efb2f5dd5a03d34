"""Lecture files, and the built-in lectures written in that format."""
