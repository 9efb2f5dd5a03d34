"""A generator of events for each algorithm, and what the algorithms of one family share."""
