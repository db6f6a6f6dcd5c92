"""Rerolls between fights. The entry's move is made again with one die changed, and takes its place."""

import json
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import NamedTuple

from bot.rules.authority import may_play
from bot.rules.encounter import Actor
from bot.rules.refusal import Refusal
from bot.rules.rolls.recorded_dice import with_one_rerolled
from bot.rules.ships.crew import Aboard, Crewmember
from bot.store import campaigns, ships
from bot.store import journal as entries
from bot.store.ships import SavedShip
from bot.tables import log
from bot.tables.campaigns import between, journal
from bot.tables.campaigns.between import Played
from bot.tables.campaigns.journal import JournalEntry, Terms
from bot.tables.replays import D20, Replay
from bot.tables.reroll import MOVED_ON, NO_REROLLS, REROLLED
from bot.tables.ships import access
from bot.tables.table import Caller
from bot.tables.tables import Tables


class Reopened(NamedTuple):
    entry: JournalEntry
    replay: Replay
    fleet: list[SavedShip]
    """As it was before the move."""
    restored: list[SavedShip]
    """Those of it that the move had changed."""
    rolls: dict[int, D20]
    """Those that one user may reroll, by their places."""


def _with_a_reroll(fleet: list[SavedShip], user: int, roll: D20) -> Crewmember | None:
    """Its roller, if they have one left and this player may spend it."""
    for saved in fleet:
        aboard = Aboard(saved.owner, saved.players)
        for member in aboard.crew(saved.sheet.complement) if saved.id == roll.ship else ():
            spent = saved.condition.until_encounter.get(between.reroll_key(member.identity), 0)
            if member.place == roll.place and aboard.includes(user) and may_play(Actor(user), member):
                return member if member.rerolls > spent else None
    return None


async def _again(
    tables: Tables, caller: Caller, reopened: Reopened, replay: Replay, *, fresh: bool
) -> Played:
    """Only a `fresh` playing may roll a die that the first did not."""
    campaign, fleet = reopened.entry.campaign, reopened.fleet
    table = await between.laid_out(tables, caller, campaign, fleet)
    return await between.worked_out(table, campaign, fleet, replay, tables.roll if fresh else lambda sides: 1)


async def _goes_the_same(tables: Tables, caller: Caller, reopened: Reopened, now: list[SavedShip]) -> bool:
    """Sheets, seats and packs change with no new condition, and a reroll must change nothing but its die."""
    try:
        step = (await _again(tables, caller, reopened, reopened.replay, fresh=False)).step
    except Refusal:
        return False
    totals = {roll.purpose: roll.total for roll in step.rolls}
    return all(totals.get(roll.purpose) == roll.total for roll in reopened.replay.rolls) and all(
        step.encounter.ships[saved.id].wear(between_fights=True) == saved.condition
        for saved in now
        if saved.id in reopened.entry.terms.versions
    )


async def _reopen(tables: Tables, caller: Caller, campaign_id: int, key: str) -> Reopened:
    campaign = await tables.campaigns.on_record(caller.guild, campaign_id)
    entry, is_gm = await journal.entry_at(tables, campaign, key), campaign.is_run_by(caller.user)
    if entry.row.secret:
        campaign.require_gm(caller.user)
    if entry.row.undone:
        raise Refusal("The GM has taken that roll back.")
    if (replay := entry.terms.replay) is None or not entry.terms.rerollable:
        raise Refusal(REROLLED if replay else MOVED_ON)
    now = await tables.campaigns.fleet(campaign, None if replay.actor.gm else "party")
    rolls = {
        place: roll
        for place, roll in entry.terms.rerollable.items()
        if is_gm or _with_a_reroll(now, caller.user, roll)
    }
    if not rolls:
        raise Refusal(NO_REROLLS)
    is_as_left = entry.terms.versions.items() <= {saved.id: saved.version for saved in now}.items()
    if not is_as_left or await campaigns.newest_fight(tables.database, campaign.id) != entry.terms.after:
        raise Refusal(MOVED_ON)
    rows = await entries.ships_of(tables.database, entry.row.id)
    old = {row.ship: fields for row in rows if (fields := json.loads(row.old))}
    fleet = [
        saved.in_condition(ships.parse_condition(old[saved.id]["condition"])) if saved.id in old else saved
        for saved in now
    ]
    reopened = Reopened(entry, replay, fleet, [saved for saved in fleet if saved.id in old], rolls)
    if not await _goes_the_same(tables, caller, reopened, now):
        raise Refusal(MOVED_ON)
    return reopened


async def rerollable(tables: Tables, caller: Caller, campaign_id: int, key: str) -> Reopened:
    async with tables.ships_lock(caller.guild):
        return await _reopen(tables, caller, campaign_id, key)


async def _require_ashore(tables: Tables, entry: JournalEntry, ids: Collection[int]) -> None:
    """Of the ships as they are stored, which a reopened entry's are not."""
    for saved in await tables.campaigns.fleet(entry.campaign):
        if saved.id in ids:
            await access.require_ashore(tables, saved)


async def reroll(
    tables: Tables, caller: Caller, campaign_id: int, key: str, place: int, die: int
) -> JournalEntry:
    """It keeps its key, so what was paid for it stays paid, and its buttons still work."""
    async with tables.ships_lock(caller.guild):
        reopened = await _reopen(tables, caller, campaign_id, key)
        entry, replay = reopened.entry, reopened.replay.model_copy(deep=True)
        if (roll := reopened.rolls.get(place)) is None or not 0 <= die < len(roll.faces):
            raise Refusal(REROLLED)
        await _require_ashore(tables, entry, entry.terms.versions)
        replay.faces = with_one_rerolled(replay.faces, roll.purpose, die, tables.roll(20))
        replay.rerolled[roll.purpose] = die, roll.faces[die]
        roller = _with_a_reroll(reopened.fleet, caller.user, roll)
        if roller and not entry.campaign.is_run_by(caller.user):
            replay.spent.append((roll.ship, roller.identity))
        played = await _again(tables, caller, reopened, replay, fresh=True)
        await _require_ashore(tables, entry, [change.old.saved.id for change in played.changes])
        maker = replace(caller, user=replay.actor.user or 0, key=key, at=entry.row.at)
        anew = played.entry(
            tables, maker, Terms(bill=entry.terms.bill, after=entry.terms.after), replacing=entry.row
        )
        await tables.database.write(*map(ships.save, reopened.restored), *anew.statements)
        return anew


async def reroll_sealed(
    tables: Tables, caller: Caller, campaign_id: int, key: str, rerolled: Callable[[str], str]
) -> None:
    """Of plain dice, by whoever may open them. `rerolled` rolls the die, and gives the line to add."""
    async with tables.ships_lock(caller.guild):
        entry = await journal.opened(tables, caller, campaign_id, key)
        if (code := entry.terms.reroll) is None:
            raise Refusal(REROLLED)
        lines = [*log.load_lines(entry.row.lines), journal.line(rerolled(code), secret=True)]
        terms = entry.terms.model_copy(update={"reroll": None})
        await tables.database.write(entries.set_words(entry.row.id, log.dump_lines(lines), terms.stored))
