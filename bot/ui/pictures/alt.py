"""Alt text that keeps within Discord's limit, and says so when it leaves ships out."""

from collections.abc import Sequence

from bot.rules.text import clip, one_line

MAX_ALT = 1_024


def alt_text(lead: str, *tellings: Sequence[str]) -> str:
    """The lead, then a sentence for each ship from the first telling that fits, or part of the last."""
    lead = clip(one_line(lead), MAX_ALT // 2)
    briefest = tellings[-1] if tellings else ()
    shortened = (
        [*briefest[:kept], f"{len(briefest) - kept} more not described."]
        for kept in reversed(range(len(briefest)))
    )
    drafts = (one_line(" ".join([lead, *sentences])) for sentences in (*tellings, *shortened))
    return next((draft for draft in drafts if len(draft) <= MAX_ALT), lead)
