"""A campaign's recap. It comes from the fights' public reports, so a preview is what would be posted."""

from collections.abc import Callable

from bot.rules.ships.ship import IN_THE_FIGHT, Status
from bot.rules.text import counted, escape, listed
from bot.tables.story.recap import Fight, OldFoe, Recap
from bot.tables.story.report import Fates
from bot.ui.cards import story
from bot.ui.cards.ships import joined
from bot.ui.controls.history import ReadLog
from bot.ui.controls.ids import Control
from bot.ui.pages import PAGE, fit
from bot.ui.pictures import Picture, Reading, Track
from bot.ui.reply import GOLD, Entry, Reply, button, embed, menu

_CHART = "fights.png"
_NAMED = 3
_NEWS_OF_A_FIGHT = 5
_FOES = 6
_CREW = 12
_RESULTS = {
    "victory": ("🏆", "victory", "victories"),
    "escape": ("💨", "escape", "escapes"),
    "defeat": ("💥", "defeat", "defeats"),
}


def _totals(recap: Recap) -> str:
    results = [
        counted(recap.results[result], *nouns)
        for result, (_, *nouns) in _RESULTS.items()
        if recap.results[result]
    ]
    fights = f"**{counted(recap.results.total(), 'fight')}** in {counted(recap.rounds, 'round')}"
    return f"{fights}: {listed(results)}." if results else f"{fights}."


def _against(foe: Fates) -> str:
    name, left = story.copies(foe.name, sum(foe.fates.values())), _left_the_fight(foe.fates)
    if left == foe.fates:
        return f"{name} ({story.fate_words(left)})"
    return f"{name} ({', '.join(f'{count} {fate}' for fate, count in left.items())})" if left else name


def _left_the_fight(fates: dict[Status, int]) -> dict[Status, int]:
    return {fate: count for fate, count in fates.items() if fate not in IN_THE_FIGHT}


def _fight(fight: Fight, news: list[str]) -> str:
    outcome, foes = fight.report.outcome, fight.report.foes
    met = [_against(foe) for foe in foes[:_NAMED]]
    met += [counted(len(foes) - _NAMED, "other")] if len(foes) > _NAMED else []
    against = f" against {listed(met)}" if met else ""
    lost = [ship for ship in fight.report.party if ship.status not in (*IN_THE_FIGHT, "escaped")]
    told = [
        f"{story.headline(outcome)}, after {counted(outcome.rounds, 'round')}{against}.",
        *story.reasons(outcome)[:1],
        *(f"{escape(ship.name)} ended it {ship.status}." for ship in lost[:_NAMED]),
    ]
    sign = _RESULTS.get(outcome.result, ("▫️",))[0]
    lines = [f"{sign} **{fight.number}. {escape(fight.name)}**", " ".join(told)]
    if news:
        lines.append(f"*Afterwards:* {' '.join(news[-_NEWS_OF_A_FIGHT:])}")
    return "\n".join(lines) + "\n"


def _crew(recap: Recap) -> list[str]:
    return [
        joined(f"**{escape(name)}**", story.score_words(recap.scores[id_]))
        for id_, name in sorted(recap.names.items())[-_CREW:]
    ]


def _foe(foe: OldFoe) -> str:
    fates = ", ".join(story.copies(*fate) for fate in _left_the_fight(foe.fates).items())
    return joined(f"**{escape(foe.name)}**", f"met in {foe.fights} fights", fates or "unbeaten")


def party_tracks(recap: Recap) -> tuple[Track, ...]:
    fleet = {ship.name: ship for fight in recap.fights for ship in fight.report.party}
    return tuple(
        Track(
            name=name,
            side=last.side,
            readings=tuple(
                Reading(fight.number, *ship.shares)
                for fight in recap.fights
                for ship in fight.report.party
                if ship.name == name
            ),
            approximate=not last.is_known,
        )
        for name, last in fleet.items()
    )


def recap_card(
    name: str, recap: Recap, chart: Picture | None, *, note: str, page: int, turn: Callable[[int], Control]
) -> Reply:
    best = recap.best_roll
    roll = best and best.report.turning_roll
    lines = [
        _totals(recap),
        *([f"*“{escape(note)}”*"] if note else []),
        *story.section(
            "The story so far", [_fight(fight, recap.news.get(fight.number, [])) for fight in recap.fights]
        ),
        *story.section("The crew", _crew(recap)),
        *story.section(
            "The roll to remember",
            story.turning_roll_words(roll, recap.names, escape(best.name)) if best and roll else [],
        ),
        *story.section("Heard on the comms", recap.said),
        *story.section("Old foes", [_foe(foe) for foe in recap.foes[:_FOES]]),
    ]
    card = embed(fit(lines, PAGE, "/campaign recap with fewer fights"), f"{escape(name)} · Recap", GOLD)
    paging = [button(f"◀ {counted(recap.earlier, 'earlier fight')}", turn(page + 1))] if recap.earlier else []
    paging += [button("Later ▶", turn(page - 1))] if page else []
    logs = [Entry(f"{fight.number}. {fight.name}", ReadLog(fight.id, beat=0)) for fight in recap.fights]
    return Reply(embeds=[card], rows=[paging, menu("log", "Read a fight's log", logs)]).show(chart, _CHART)
