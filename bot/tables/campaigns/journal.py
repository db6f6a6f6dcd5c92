"""Writing in a campaign's journal, and reading it. An entry is committed with the change that it tells."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from pydantic import BaseModel

from bot.rules.outfitting.bills import Price, fitting_price
from bot.rules.packs.ruleset import ruleset_of
from bot.rules.refusal import Refusal
from bot.rules.ships.crew import Aboard
from bot.rules.ships.differences import condition_words, sheet_words
from bot.rules.text import clip, escape
from bot.store import journal as stored
from bot.store import packs, ships
from bot.store.counters import Counter
from bot.store.database import Statement
from bot.store.journal import EntryRow, ShipRow
from bot.store.ships import SavedShip
from bot.tables import log
from bot.tables.campaigns.campaign import Campaign
from bot.tables.campaigns.changes import Member, ShipChange
from bot.tables.crew_names import CrewNames
from bot.tables.log import Line
from bot.tables.replays import D20, Replay
from bot.tables.table import Caller
from bot.tables.tables import Tables

LONGEST_LINE = 600


class Bill(BaseModel):
    ship: int
    price: Price


class Terms(BaseModel):
    """What an entry keeps besides its words."""

    counter: tuple[Counter | None, Counter | None] | None = None
    """As it was, and as it became."""
    bill: Bill | None = None
    dc: int | None = None
    """Of a blind call."""
    replay: Replay | None = None
    versions: dict[int, int] = {}
    """Of the ships that its move was about, as it left them. A later change to one ends its rerolls."""
    after: int = 0
    """The campaign's newest fight, as the next ends them too."""
    reroll: str | None = None
    """Of a sealed roll of plain dice: the control that would reroll it in the open, while it can be."""
    is_owners: bool = False
    """Only the ship's owner or the character's player could decide it, so an undo asks them."""

    @property
    def stored(self) -> str:
        return self.model_dump_json(exclude_defaults=True)

    @property
    def rerollable(self) -> dict[int, D20]:
        """By their places among its rolls."""
        replay = self.replay
        rolls = enumerate(replay.rolls) if replay else ()
        return {place: roll for place, roll in rolls if replay and roll.purpose not in replay.rerolled}


@dataclass(frozen=True)
class JournalEntry:
    """With the characters' names in its words."""

    campaign: Campaign
    row: EntryRow
    author: str
    lines: list[Line]
    statements: Sequence[Statement] = ()
    """Of one that has just been drafted: these make the change, and record it."""

    @cached_property
    def terms(self) -> Terms:
        return Terms.model_validate_json(self.row.terms)

    def read(self, *, gm: bool) -> list[str]:
        return [text for each in self.lines if (text := each.gm or each.public if gm else each.public)]


class Page(NamedTuple):
    entries: list[JournalEntry]
    """The newest first."""
    gm: bool


def line(text: str, *, secret: bool = False) -> Line:
    """`text` is Markdown."""
    return Line(0, "move", "" if secret else text, text if secret else "", {})


def as_news(said: Line) -> Line:
    """The recap tells it too."""
    return said._replace(weight="turning point")


def about(saved: SavedShip, words: Sequence[str]) -> str:
    return f"**{escape(saved.sheet.name)}**: {escape(clip(', '.join(words), LONGEST_LINE))}."


def _author(campaign: Campaign, user: int, fleet: Sequence[SavedShip], names: CrewNames) -> str:
    if not user:
        return "Crosshairs"
    if campaign.is_run_by(user):
        return "the GM"
    own = (member for saved in fleet for member in saved.players if member.user == user)
    if member := next(own, None):
        return names.mark(member)
    return "its owner" if any(saved.owner == user for saved in fleet) else "someone outside the party"


def draft(
    tables: Tables,
    caller: Caller,
    campaign: Campaign,
    lines: list[Line],
    *,
    changes: Sequence[ShipChange] = (),
    aboard: SavedShip | None = None,
    terms: Terms | None = None,
    reader: int | None = None,
    names: CrewNames | None = None,
    crew: ShipRow | None = None,
    replacing: EntryRow | None = None,
) -> JournalEntry:
    """`aboard` is the caller's ship, where no change tells of it. `names` has marked the lines."""
    names, terms = names or CrewNames(campaign.guild), terms or Terms()
    rows = [*(change.row for change in changes), *([crew] if crew else [])]
    if terms.bill and not rows:
        # A jump may leave its ship as it was, and an undo must still reach what it costs.
        rows = [ShipRow(terms.bill.ship, old="{}", new="{}")]
    fleet = [aboard] if aboard else [change.old.saved for change in changes]
    row = EntryRow(
        id=replacing.id if replacing else tables.database.new_id("journal"),
        campaign=campaign.id,
        key=caller.key,
        at=caller.at,
        author=_author(campaign, caller.user, fleet, names),
        lines=log.dump_lines(lines),
        secret=not any(each.public for each in lines),
        terms=terms.stored,
        reader=reader,
        maker=caller.user if terms.replay or any(each.speaker for each in lines) else None,
        can_undo=bool(rows or terms.counter),
    )
    statements = [
        *(statement for change in changes for statement in change.statements(campaign.id)),
        stored.drop(row.id) if replacing else stored.free_key(campaign.id, row.key),
        stored.add(row),
        *(stored.add_ship(row.id, each) for each in rows),
    ]
    worded = [each.reworded(names.worded) for each in lines]
    return JournalEntry(campaign, row, names.worded(row.author), worded, statements)


class Saving(NamedTuple):
    statements: Sequence[Statement]
    entry: JournalEntry | None = None


async def saving(
    tables: Tables, caller: Caller, old: SavedShip, new: SavedShip, *, after: str = ""
) -> Saving:
    """Saves a ship and, if it is in a campaign, records what changed. `after` names the cause."""
    campaign = await tables.campaigns.of_ship(old.guild, old.id)
    was_deleted = (old.deleted_at is None) != (new.deleted_at is None)
    if campaign is None or not (was_deleted or (old.sheet, old.condition) != (new.sheet, new.condition)):
        return Saving([ships.save(new)])
    part = campaign.ships[old.id]
    secret = part == "recurring"
    if was_deleted:
        lines = [line(about(new, ["deleted" if new.deleted_at else "restored"]), secret=secret)]
        change = ShipChange(Member(old, part), Member(new, part))
        entry = draft(tables, caller, campaign, lines, changes=[change], terms=Terms(is_owners=True))
        return Saving(entry.statements, entry)
    price, news = None, []
    if old.sheet == new.sheet:
        told = about(new, condition_words(new.sheet, old.condition, new.condition))
        said = line(f"{escape(after)} · {told}" if after else told, secret=secret)
    else:
        words, fitted = sheet_words(old.sheet, new.sheet), old.condition.fitted(old.sheet, new.sheet)
        words += condition_words(new.sheet, fitted, new.condition) if fitted != new.condition else []
        said = line(about(old, words), secret=secret or new.private)
        versions = await packs.versions(tables.database, old.guild, campaign.settings.packs)
        price = fitting_price(old.sheet, new.sheet, ruleset_of("default", versions))
        if new.sheet.tier > old.sheet.tier and not (secret or new.private):
            news = [as_news(line(f"**{escape(new.sheet.name)}** reaches tier {new.sheet.tier}."))]
        if new.private and not secret:
            said = said._replace(public=about(old, ["its private sheet is edited"]))
    entry = draft(
        tables,
        caller,
        campaign,
        [*news, said],
        # Privacy is the owner's own affair, which an undo leaves alone.
        changes=[ShipChange(Member(replace(old, private=new.private), part), Member(new, part))],
        terms=Terms(bill=Bill(ship=old.id, price=price)) if price and not secret else None,
    )
    return Saving(entry.statements, entry)


async def worded(
    tables: Tables, campaign: Campaign, row: EntryRow, names: CrewNames | None = None
) -> JournalEntry:
    names, database = names or CrewNames(campaign.guild), tables.database
    await names.read(database, row.lines)
    lines = [each.reworded(names.worded) for each in log.load_lines(row.lines)]
    return JournalEntry(campaign, row, await names.read(database, row.author), lines)


async def entry_at(tables: Tables, campaign: Campaign, key: str) -> JournalEntry:
    if (row := await stored.by_key(tables.database, campaign.id, key)) is None:
        raise Refusal("That is no longer in the journal.")
    return await worded(tables, campaign, row)


async def opened(tables: Tables, caller: Caller, id_: int, key: str) -> JournalEntry:
    """A sealed roll. `id_` is the campaign's."""
    campaign = await tables.campaigns.on_record(caller.guild, id_)
    entry = await entry_at(tables, campaign, key)
    if caller.user != entry.row.reader and not campaign.is_run_by(caller.user):
        raise Refusal(
            f"That roll is for {'the roller and the GM' if entry.row.reader else 'the GM alone'} to see."
        )
    return entry


async def page(tables: Tables, campaign: Campaign, user: int, size: int, start: str | None = None) -> Page:
    """Going back from the entry whose key is `start`."""
    gm, names = campaign.is_run_by(user), CrewNames(campaign.guild)
    up_to = (await entry_at(tables, campaign, start)).row.id if start else None
    rows = await stored.newest(tables.database, campaign.id, size, secret_too=gm, up_to=up_to)
    return Page([await worded(tables, campaign, row, names) for row in rows], gm)


async def seal(
    tables: Tables,
    caller: Caller,
    id_: int | None,
    lines: list[str],
    *,
    reader: int | None = None,
    dc: int | None = None,
    reroll: str | None = None,
) -> None:
    """A roll or a DC for the GMs' eyes, under the caller's key. `id_` is the campaign's."""
    async with tables.ships_lock(caller.guild):
        campaign = await tables.campaigns.on_record(caller.guild, id_)
        party = await tables.campaigns.fleet(campaign, "party")
        own = next(
            (saved for saved in party if Aboard(saved.owner, saved.players).includes(caller.user)), None
        )
        said = [line(text, secret=True) for text in lines]
        entry = draft(
            tables, caller, campaign, said, aboard=own, terms=Terms(dc=dc, reroll=reroll), reader=reader
        )
        await tables.database.write(*entry.statements)
