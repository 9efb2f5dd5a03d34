"""Shapes to pixels to H.264: the only code that touches Manim's internals."""
