import pytest


@pytest.fixture(autouse=True)
def no_rate_limit():
    """The demo must see to that itself."""
