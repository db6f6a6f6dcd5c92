import pytest

pytest.register_assert_rewrite(
    *(f"tests.properties.{name}" for name in ("cards", "club", "evening", "invariants"))
)
