"""Measurements of speed and of play. Run them as `python -m benchmarks`, or see its --help."""
