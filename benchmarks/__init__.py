"""Measurements of speed and of play. Each module runs by itself, as `python -m benchmarks.NAME`."""
