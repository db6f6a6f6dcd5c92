"""Which ships of a scenario are a campaign's recurring ones, whatever those are called by now."""

from collections.abc import Mapping, Sequence

from bot.imports.scenarios import Scenario
from bot.imports.scenarios.model import ScenarioShip
from bot.imports.scenarios.renaming import renamed
from bot.imports.stock import stock_ships
from bot.rules.names import fold
from bot.rules.ships.sheet import Sheet
from bot.store.ships import SavedShip
from bot.tables.scenarios.library import Prepared


def _lone(scenario: Scenario, *, party: bool = False) -> dict[str, ScenarioShip]:
    """The first lone ship of each sheet, in the party or not, by the sheet's name. Any other is a copy."""
    found: dict[str, ScenarioShip] = {}
    for entry in scenario.every_ship:
        if entry.party == party and entry.count == 1:
            found.setdefault(entry.sheet_name, entry)
    return found


def own_sheets(scenario: Scenario, *, party: bool = False) -> list[str]:
    """The names by which it can match a recurring ship, or one of the party."""
    return [name for name, entry in _lone(scenario, party=party).items() if entry.sheet]


def ids_in(scenario: Scenario, fleet: Sequence[SavedShip]) -> dict[str, int]:
    """For a scenario that is being saved. A stock ship is a recurring one only if that has its very sheet."""
    by_name = {fold(saved.sheet.name): saved for saved in fleet}
    return {
        name: saved.id
        for name, entry in _lone(scenario).items()
        if (saved := by_name.get(fold(name)))
        and (entry.sheet or stock_ships()[name].revision == saved.sheet.revision)
    }


def _matched(prepared: Prepared, fleet: Sequence[SavedShip]) -> dict[str, SavedShip]:
    """By the sheet's name in the scenario: the ship that it was saved with, or else the one of that name."""
    free, found = {saved.id: saved for saved in fleet}, dict[str, SavedShip]()
    for name in _lone(prepared.scenario):
        if prepared.guests.get(name) in free:
            found[name] = free.pop(prepared.guests[name])
    by_name = {fold(saved.sheet.name): saved for saved in free.values()}
    for name in own_sheets(prepared.scenario):
        if name not in found and fold(name) in by_name:
            found[name] = by_name.pop(fold(name))
    return found


def cast(prepared: Prepared, fleet: Sequence[SavedShip]) -> tuple[Scenario, dict[str, SavedShip]]:
    """With each recurring ship as it is now. They are by their sheets' names in the new scenario."""
    scenario, found = prepared.scenario, dict[str, SavedShip]()
    for name, saved in _matched(prepared, fleet).items():
        sheet = saved.sheet
        if name != sheet.name:
            if present := renamed(scenario, _lone(scenario)[name], sheet.name):
                scenario = present
            else:
                sheet = sheet.revised(name=name)
        entry = _lone(scenario)[sheet.name]
        now = entry.model_copy(update={"stock": None, "sheet": sheet, "figures": {}, "systems": {}})
        scenario, found[sheet.name] = scenario.replacing(entry, now), saved
    return scenario, found


def under_present_names(prepared: Prepared, party: Mapping[int, str], recurs: Mapping[int, str]) -> Scenario:
    """For what knows a ship by its name alone. Each mapping has those ships' names, by id."""
    scenario = prepared.scenario
    for name, id_ in prepared.guests.items():
        present = party.get(id_) or recurs.get(id_)
        if present and (entry := _lone(scenario, party=id_ in party).get(name)):
            scenario = renamed(scenario, entry, present) or scenario
    return scenario


def missed(prepared: Prepared, fleet: Sequence[SavedShip]) -> dict[str, str | None]:
    """The ships that come as they were saved, though the GM may be counting on a recurring one.

    Each has the name of the one that has its figures, if any. A file, or a scenario that an earlier release
    saved, does not say which ships recur.
    """
    matched = _matched(prepared, fleet)
    taken = {saved.id for saved in matched.values()}
    free = [saved.sheet for saved in fleet if saved.id not in taken]
    found: dict[str, str | None] = {}
    for name, entry in _lone(prepared.scenario).items():
        alike = next((sheet.name for sheet in free if entry.sheet and _is_alike(entry.sheet, sheet)), None)
        was_recurring = name in prepared.guests and prepared.guests[name] not in prepared.party_guests
        if name not in matched and (alike or was_recurring):
            found[name] = alike
    return found


def overruled(prepared: Prepared, fleet: Sequence[SavedShip]) -> list[str]:
    """Those whose wounds a file states. Of a draft's, the GM was told on saving it."""
    entries = _lone(prepared.scenario)
    return [
        saved.sheet.name
        for name, saved in _matched(prepared, fleet).items()
        if name not in prepared.guests and (entries[name].figures or entries[name].systems)
    ]


def _is_alike(one: Sheet, other: Sheet) -> bool:
    return one.model_dump(exclude={"name"}) == other.model_dump(exclude={"name"})
