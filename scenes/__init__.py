"""One Manim scene for each algorithm, one for comparisons and one for cards."""
