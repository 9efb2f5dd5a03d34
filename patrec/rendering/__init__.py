"""Timelines to video files: segments, workers, the cache and joining."""
