"""Taking back an entry of the journal, which stays there, marked."""

import json
from dataclasses import replace
from typing import NamedTuple

from bot.imports.faults import explained
from bot.rules.names import fold
from bot.rules.refusal import Refusal
from bot.rules.ships.crew import Character
from bot.rules.text import listed
from bot.store import campaigns, characters, requests, ships
from bot.store import counters as stored_counters
from bot.store import journal as stored
from bot.store.counters import Counter
from bot.store.database import Statement
from bot.store.journal import ShipRow
from bot.store.ships import SavedShip
from bot.tables.campaigns import counters, joining, journal
from bot.tables.campaigns.campaign import Campaign
from bot.tables.campaigns.changes import Member, ShipChange
from bot.tables.campaigns.crew_entries import fields_of_member
from bot.tables.campaigns.journal import JournalEntry
from bot.tables.ships import access, crew_changes, editing, lookup, seating
from bot.tables.ships.crew_changes import SeatChange
from bot.tables.table import Caller
from bot.tables.tables import Tables
from bot.tables.wishes import ConsentNeeded, UndoWish

_LATER_FIRST = "{} has changed since then. Undo the later entry first, from /campaign journal."
_DELETED = "That ship has been deleted. Undo that first, from /campaign journal."


class Granted(NamedTuple):
    request: int
    by: int


class _Undo(NamedTuple):
    tables: Tables
    caller: Caller
    entry: JournalEntry
    granted: Granted | None

    def require_consent(self, user: int, words: str) -> None:
        if user != self.caller.user and not (self.granted and self.granted.by == user):
            wish = UndoWish(campaign=self.entry.campaign.id, entry=self.entry.row.key, receiver=user)
            public = "take back a change to a ship of yours" if self.entry.row.secret else words
            raise ConsentNeeded(wish, public, [user])


async def undo(
    tables: Tables, caller: Caller, campaign_id: int, key: str | None = None, granted: Granted | None = None
) -> list[JournalEntry]:
    """That entry, or else the newest, and then whatever was paid for it."""
    async with tables.ships_lock(caller.guild):
        campaign = await tables.campaigns.on_record(caller.guild, campaign_id)
        campaign.require_gm(caller.user)
        entry = await (journal.entry_at(tables, campaign, key) if key else _newest(tables, campaign))
        if not entry.row.can_undo:
            unreached = "That changed nothing, or its ship has left the campaign since"
            why = "That is undone already" if entry.row.undone else unreached
            raise Refusal(f"{why}, so nothing was taken back.")
        undoing, undone = _Undo(tables, caller, entry, granted), [entry]
        for unit in counters.UNITS:
            paid = await stored.by_key(tables.database, campaign.id, counters.payment_key(entry, unit))
            if paid and paid.can_undo:
                undone.append(await journal.worded(tables, campaign, paid))
        statements = [requests.drop(granted.request)] if granted else []
        for each in undone:
            if change := each.terms.counter:
                statements.append(await _counter_back(tables, campaign, *change))
            statements += stored.set_undone(each.row.id)
        for row in await stored.ships_of(tables.database, entry.row.id):
            if (saved := await ships.load(tables.database, row.ship)) is None:
                raise Refusal(_DELETED)
            if row.character:
                await _crew_back(undoing, saved, row, statements)
                return undone
            statements += await _ship_back(undoing, saved, row)
        await tables.campaigns.write(caller.guild, *statements)
        return undone


async def _newest(tables: Tables, campaign: Campaign) -> JournalEntry:
    if (row := await stored.newest_to_undo(tables.database, campaign.id)) is None:
        raise Refusal("The journal has nothing to undo. A fight's steps are undone with /encounter undo.")
    return await journal.worded(tables, campaign, row)


def _asked(now: Member, back: Member, campaign: Campaign) -> str:
    name = now.saved.sheet.name
    if now.part is None:
        return f"bring {name} back into {campaign.name}"
    if back.saved.owner != now.saved.owner:
        return f"take back the gift of {name}"
    return f"delete {name} again" if back.saved.deleted_at else f"restore {name}, which you deleted"


def _require_no_players(campaign: Campaign, saved: SavedShip) -> None:
    """Its crew can read a ship's sheet, which for a recurring one is secret."""
    if players := [member.name for member in saved.players if member.user not in campaign.gms]:
        raise Refusal(
            f"{saved.sheet.name} would be a secret again, with {listed(players)} aboard. "
            "They go ashore first, with /crew leave or /crew remove."
        )


async def _ship_back(undoing: _Undo, saved: SavedShip, row: ShipRow) -> list[Statement]:
    tables, caller, entry, _ = undoing
    campaign, old, new = entry.campaign, json.loads(row.old), json.loads(row.new)
    now, has_left = Member(saved, campaign.ships.get(saved.id)), new.get("part", "") is None
    if saved.deleted_at and not new.get("deleted"):
        raise Refusal("That ship has been deleted since it left." if has_left else _DELETED)
    has_changed = now.fields | new != now.fields or row.receiver not in (None, saved.owner)
    if has_left and await tables.campaigns.of_ship(caller.guild, saved.id):
        raise Refusal("That ship has joined a campaign since, so nothing was taken back.")
    if has_changed and not has_left:
        raise Refusal(_LATER_FIRST.format(saved.sheet.name))
    if "condition" in old or row.giver:
        await access.require_ashore(tables, saved)
    back = now.with_fields(old, caller.at)
    back = replace(back, saved=replace(back.saved, owner=row.giver or saved.owner))
    if not back.saved.deleted_at:
        await editing.require_space(tables, caller, back.saved)
        if back.part and (has_left or saved.deleted_at):
            await joining.require_room(tables, campaign, back.part)
        is_as_named = not saved.deleted_at and back.saved.sheet.name == saved.sheet.name
        if back.part == "party" and not (now.part == "party" and is_as_named):
            await editing.require_free_in_party(
                tables, campaign, back.saved, if_taken="Rename that with /ship edit first."
            )
    if back.part == "recurring" and now.part != "recurring":
        _require_no_players(campaign, saved)
    # A ship that was put out, and has been used since, is its owner's own affair again.
    if entry.terms.is_owners or has_changed:
        undoing.require_consent(saved.owner, _asked(now, back, campaign))
    statements = ShipChange(now, back).statements(campaign.id)
    if has_left:
        statements.append(campaigns.take_back_in(campaign.id, saved.owner))
    elif back.part is None:
        statements.append(stored.release_ship(saved.id))
        if not (back.saved.deleted_at or campaign.is_run_by(back.saved.owner)):
            statements.append(campaigns.set_standing(campaign.id, back.saved.owner, "turned away"))
    return statements


async def _crew_back(undoing: _Undo, saved: SavedShip, row: ShipRow, also: list[Statement]) -> None:
    """It commits, as a character's figures are shown at once to every fight that they are in."""
    tables, caller, entry, _ = undoing
    if saved.deleted_at:
        raise Refusal(_DELETED)
    own = await characters.with_the_rest(tables.database, row.character or 0)
    user, old = own[row.character or 0].user, json.loads(row.old)
    member = next((each for each in saved.players if each.user == user), None)
    now = fields_of_member(member)
    if now | json.loads(row.new) != now or (member and member.character != row.character):
        raise Refusal(_LATER_FIRST.format(f"The crew of {saved.sheet.name}"))
    if "seat" in old:
        await access.require_ashore(tables, saved)
    place, character = old.pop("seat", now["seat"]), None
    found_ship = await lookup.at(tables, caller, ("saved", saved.id))
    with explained():
        if old:
            was = own[place[0]]
            character = own[was.id] = was._replace(figures=Character.model_validate(dict(was.figures) | old))
        if place is None:
            member = None
        elif member and place == now["seat"]:
            member = member.with_figures(own[place[0]].figures)
        else:
            name = own[place[0]].figures.name
            member = seating.seated(
                found_ship.as_ship(),
                user=user,
                seat=place[1],
                known_as=name,
                details={"name": name},
                own=[own[place[0]]],
            )
    if entry.terms.is_owners:
        aboard = f"put you back aboard {saved.sheet.name}"
        undoing.require_consent(user, "take back a change to your character" if now["seat"] else aboard)
    seat = SeatChange(found_ship, user, member)
    await crew_changes.commit(tables, caller, seat=seat, character=character, also=also, undoing=saved.id)


async def _counter_back(
    tables: Tables, campaign: Campaign, old: Counter | None, new: Counter | None
) -> Statement:
    """What was added or taken since then stays."""
    name = next(filter(None, (new, old))).name
    kept = await stored_counters.of_campaign(tables.database, campaign.id)
    now = next((each for each in kept if fold(each.name) == fold(name)), None)
    if now == new:
        return stored_counters.put(campaign.id, old) if old else stored_counters.drop(campaign.id, name)
    if now and old and new and old._replace(value=new.value) == new:
        return stored_counters.put(campaign.id, counters.moved(now, old.value - new.value))
    raise Refusal(_LATER_FIRST.format(name))
