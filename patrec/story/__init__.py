"""Traces to timelines: what is shown, said and skipped, and for how long."""
