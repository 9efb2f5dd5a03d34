"""A folder for each algorithm, with its story, table, sentences and lecture, and one for each family."""
