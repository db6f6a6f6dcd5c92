import pytest

from bot.ui.interaction import Request


@pytest.fixture(autouse=True)
def charts_drawn_here(monkeypatch):
    """Starting a worker process would take most of each test's time."""

    async def draw(request, picture):
        return picture()

    monkeypatch.setattr(Request, "draw", draw)
