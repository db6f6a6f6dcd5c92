import pytest

pytest.register_assert_rewrite(
    *(f"tests.strangers.{name}" for name in ("belongings", "fight", "outsider", "secrets"))
)
