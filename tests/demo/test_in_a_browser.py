import asyncio
import re
import shutil

import pytest
from playwright.async_api import async_playwright, expect

from bot.demo import demo_page

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
PHONE, DESKTOP = {"width": 390, "height": 844}, {"width": 1280, "height": 720}
SETTLED = "async () => { while (!window.simcordPreview?.ready) await new Promise(requestAnimationFrame) }"
PATIENCE = 30
ONWARD = re.compile("and end turn|Extra dice|End and post the summary")


class Visitor:
    """Uses only what is in sight. Playwright's own click would scroll to a card that the page had lost."""

    def __init__(self, page):
        self.page, self.log = page, page.get_by_role("log")
        self.newest = self.log.locator("[data-message-id]:visible").last

    async def settle(self):
        await asyncio.wait_for(self.page.evaluate(SETTLED), PATIENCE)

    async def touch(self, control):
        await self.settle()
        await expect(control).to_be_in_viewport(ratio=0.99)
        box = await control.bounding_box()
        await self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    async def press(self, control):
        before = await self.newest.text_content()
        await self.touch(control)
        await expect(self.newest).not_to_have_text(before)
        await self.settle()

    def story(self, words):
        """As it is told above the first card. The tracker has it too."""
        return self.log.get_by_role("emphasis").filter(has_text=words)

    def button(self, name):
        return self.newest.get_by_role("button", name=name)

    async def choose_the_first(self):
        await self.touch(self.newest.get_by_role("combobox"))
        await self.press(self.page.get_by_role("option").first)

    async def play(self):
        if await self.button(ONWARD).count():
            await self.press(self.button(ONWARD))
        else:
            await self.choose_the_first()


@pytest.mark.skipif(CHROMIUM is None, reason="no Chromium on PATH")
@pytest.mark.usefixtures("round_pictures")
@pytest.mark.parametrize("window", [PHONE, DESKTOP], ids=["phone", "desktop"])
async def test_one_person_plays_a_whole_fight_and_goes_on_to_the_next(window):
    expect.set_options(timeout=1000 * PATIENCE)
    async with demo_page("Ambush", roll=lambda sides: sides - 1) as address, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        page = await browser.new_page(viewport=window)
        await page.goto(address)
        visitor = Visitor(page)
        await visitor.settle()
        await expect(visitor.story("The distress call was bait")).to_be_in_viewport()
        await expect(visitor.newest.get_by_role("img", name="Round 1")).to_be_in_viewport(ratio=0.99)

        while "Waywarden's turn" not in await visitor.newest.text_content():
            await visitor.play()
        # The card changes in place, and its menu must come up blank for the same entry to work again.
        for _ in range(2):
            await visitor.choose_the_first()
            await expect(visitor.newest.get_by_role("combobox")).to_have_text("Choose an action")

        while "Round 2" not in await visitor.newest.text_content():
            await visitor.play()
        await page.reload()
        await visitor.settle()
        await expect(visitor.newest).to_contain_text("Round 2")

        await visitor.press(visitor.button("My ship"))
        await visitor.press(visitor.button("Dismiss"))

        while "What next?" not in await visitor.newest.text_content():
            await visitor.play()
        await expect(visitor.log).to_contain_text("Ambush · Summary")
        await expect(visitor.log.get_by_role("button", name="image preview").last).to_be_in_viewport()

        await visitor.choose_the_first()
        await expect(visitor.story("Only one ship is leaving.")).to_be_in_viewport()
        await visitor.press(visitor.button("Begin"))
        await expect(visitor.newest).to_contain_text("Round 1")
        await browser.close()
