"""Speech for a timeline: synthesised, or the lecturer's own recordings."""
