"""The stated limits. Input past one of them is refused before time or memory is spent on it."""

FILE_BYTES = 500_000_000
SAMPLES = 2_000_000
FEATURES = 1_000
VALUES = 20_000_000  # samples × features
CLUSTERS = 1_000
CLASSES = 100
PASSES = 100_000
RUNS = 10  # in one comparison
