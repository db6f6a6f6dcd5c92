"""The logs of a campaign's ended fights, wherever they were played."""

from collections.abc import AsyncIterator

from bot.rules.refusal import Refusal
from bot.rules.text import escape
from bot.store import campaigns, encounters
from bot.store.encounters import EncounterRow
from bot.store.steps import StepRow
from bot.tables import log
from bot.tables.logbook import Logbook
from bot.tables.table import Caller, Party
from bot.tables.tables import Tables


def is_imported(fight: EncounterRow) -> bool:
    return fight.channel < 0


def has_its_secrets(fight: EncounterRow, party: Party) -> bool:
    """They pass to the campaign's later GMs, unless its own have all asked to be erased."""
    return is_imported(fight) or bool(party.gms)


async def steps_of(tables: Tables, fight: EncounterRow) -> AsyncIterator[StepRow]:
    async for step in log.steps_of(tables.database, fight):
        # An imported fight's first only repeats its best line, for the recap.
        if step.number or not is_imported(fight):
            yield step


async def from_elsewhere(tables: Tables, caller: Caller, id_: int) -> tuple[EncounterRow, Logbook] | None:
    """None unless it is a fight of this channel's campaign that was not played in this channel."""
    campaign = await tables.campaigns.here(caller)
    if not (campaign and await campaigns.has_encounter(tables.database, campaign.id, id_)):
        return None
    fight = await encounters.by_id(tables.database, id_)
    if fight is None or fight.ended_at is None or fight.channel == caller.channel:
        return None
    party, is_gm = Party.model_validate_json(fight.party), campaign.is_run_by(caller.user)
    if not (is_gm or is_imported(fight) or any(each.includes(caller.user) for each in party.aboard.values())):
        raise Refusal(f"{fight.name} was played in another channel, and without you. Read its log there.")
    lines = [f"*{escape(words)}*" for words in (party.briefing, party.note) if words]
    async for step in steps_of(tables, fight):
        lines += log.read_by(step, side="", gm=is_gm and has_its_secrets(fight, party))
    return fight, Logbook(lines, beats={}, unread=0)
