"""How many examples Hypothesis tries. CROSSHAIRS_EXAMPLES multiplies them, for a longer run."""

import os

from hypothesis import settings

TIMES = int(os.environ.get("CROSSHAIRS_EXAMPLES", "1"))


def examples(count):
    """The same ones in every run."""
    return settings(derandomize=True, database=None, deadline=None, max_examples=count * TIMES)
