"""What every layer stands on: data, events, traces, exact arithmetic, limits, errors and safe writing."""
