"""Traces as tables: a run's steps, to check a hand calculation against, or a row for each of several runs."""
