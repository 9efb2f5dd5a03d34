"""Traces as versioned JSON, which docs/trace-format.md describes. Several runs are an array of traces."""
