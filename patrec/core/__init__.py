"""Data, events, traces and exact comparison: the mathematics, with no words and no drawing."""
