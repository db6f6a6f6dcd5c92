import shutil

import pytest
from playwright.async_api import async_playwright, expect

from bot.demo import practice_table

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


@pytest.mark.skipif(CHROMIUM is None, reason="no Chromium on PATH")
async def test_a_round_of_the_demo_is_played_in_a_browser_by_buttons():
    expect.set_options(timeout=30_000)
    async with (
        practice_table("Ambush", roll=lambda sides: sides // 2) as table,
        async_playwright() as playwright,
    ):
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        page = await browser.new_page()
        await page.goto(table.url)
        conversation = page.get_by_role("log")
        for menu, entry in (("choose a target", "Cutter 1"), ("choose a gambit", "Defensive Maneuver")):
            await conversation.get_by_role("combobox", name=menu).last.click()
            await page.get_by_role("option", name=entry).click()
        await conversation.get_by_role("button", name="and end turn").last.click()
        await expect(conversation).to_contain_text("Waywarden flies Defensive Maneuver")
        await expect(conversation).to_contain_text("Waywarden fires")
        await expect(conversation).to_contain_text("Round 2")
        await expect(page.get_by_label("Viewing as").locator("option")).to_have_text(
            ["Pilot", "Gunner", "GM"]
        )
        await browser.close()
