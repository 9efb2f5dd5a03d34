"""Timelines to pages, slides, handouts, captions and tables."""
