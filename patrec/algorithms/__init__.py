"""One generator of events for each algorithm."""
