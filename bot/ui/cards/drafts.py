"""What marks every reply about a draft, and the list of a GM's scenarios."""

from collections.abc import Iterable, Mapping

from bot.rules.text import clip, escape
from bot.tables.scenarios.drafts import Saved
from bot.tables.table import Table
from bot.ui.controls.drafts import DiscardDraft, OpenDraft, SaveDraft
from bot.ui.pages import PAGE, fit, width
from bot.ui.reply import BLUE, MAX_CONTENT, MAX_ROWS, Component, Reply, button, embed, private


def _buttons(draft: Table, *, is_open: bool) -> list[Component]:
    return [
        button("Save the draft", SaveDraft(draft.id), "success"),
        button("Set it aside" if is_open else "Take it up", OpenDraft(draft.id, not is_open)),
        button("Discard", DiscardDraft(draft.id)),
    ]


def marked(reply: Reply, draft: Table, running: Table | None, *, is_open: bool) -> Reply:
    """Private, and headed by what it was done to."""
    heading = f"📝 **Draft: {escape(draft.name)}**, which only you see."
    heading += f" **{escape(running.name)}** runs here, untouched." if running else ""
    content = "\n".join(filter(None, (heading, reply.content)))
    if width(content) > MAX_CONTENT:
        content = clip(content, MAX_CONTENT // 2)
    rows = list(filter(None, reply.rows))
    rows += [_buttons(draft, is_open=is_open)] if len(rows) < MAX_ROWS else []
    return Reply(
        content, reply.embeds, rows, reply.files, private=True, in_place=reply.in_place, aside=reply.aside
    )


def not_for_the_draft(draft: Table, *, is_open: bool) -> Reply:
    name = f"**{escape(draft.name)}**"
    if is_open:
        text = f"📝 That was not done to your draft {name}, which is still open for set-up commands."
    else:
        text = f"📝 Your draft {name} is set aside, so all your commands go to this channel's encounter."
    return private(text, _buttons(draft, is_open=is_open))


def saved_reply(saved: Saved) -> Reply:
    done = (
        f"**{escape(saved.name)}** is saved, and only you can see it. "
        "Run it with `/encounter start scenario`, or change it with `/encounter prepare`. "
        "Your commands now go to this channel's encounter."
    )
    lines = [
        f"⚠️ {escape(name)} will come as it is by then, not with the sheet and figures that it has here. "
        "To change those, change the ship itself, or do it once the fight has started."
        for name in saved.set_in_vain
    ]
    return private("\n".join([done, *fit(lines, MAX_CONTENT // 2, "other ships")]))


def scenario_list(outlines: dict[str, str]) -> Reply:
    if not outlines:
        return private(
            "You have no scenarios here. Make one with `/encounter prepare`, or `/scenario import`."
        )
    lines = [f"**{escape(name)}** · {escape(outline)}" for name, outline in outlines.items()]
    shown = fit(lines, PAGE, "type a name into /encounter start")
    return Reply(embeds=[embed(shown, "Your scenarios", BLUE)], private=True)


def not_as_written(missed: Mapping[str, str | None], overruled: Iterable[str]) -> Reply:
    """Each ship that is `missed` has the name of a recurring one with its figures, if there is one."""
    lines = [
        f"{escape(name)} comes as it was saved, and keeps no wounds: it is not a recurring ship here."
        + (f" If you meant {escape(alike)}, /encounter remove it and add that." if alike else "")
        for name, alike in missed.items()
    ]
    lines += [
        f"{escape(name)} recurs, so it comes as it is now, not with the scenario's figures. "
        "/gm set changes them."
        for name in overruled
    ]
    return private("\n".join(fit(lines, MAX_CONTENT // 2, "/encounter status")))
