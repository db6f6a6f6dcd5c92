"""How much of the book is played, over the pack and over a folder of Foundry's ships, and how those fight.

Run as `python -m benchmarks.book FOLDER [BATTLES]`, with one exported ship in each JSON file of the folder.
"""

import sys
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import fmean

from benchmarks.tactics import Row, allied_wins, only_fires, staged
from bot.autopilot.battle import Battle
from bot.autopilot.decisions import decide
from bot.autopilot.forecast import seeded_dice
from bot.imports.stock import stock_ships
from bot.imports.upload import import_ship
from bot.rules.encounter import AUTOMATIC, Encounter
from bot.rules.engine import play
from bot.rules.names import key_of
from bot.rules.packs.feature import Feature
from bot.rules.packs.pack import BOOK, builtin
from bot.rules.packs.ruleset import ruleset_of
from bot.rules.rolls.recorded_dice import RecordedDice
from bot.rules.round.rounds import Next
from bot.rules.scene import AddShip
from bot.rules.ships.sheet import Sheet
from bot.rules.ships.ship import ALLIES, ENEMIES
from bot.rules.step import Step
from bot.rules.table_rules import GambitSetting

PACKS = (builtin(BOOK),)
RULES = ruleset_of("off", PACKS)
BATTLES = 10
# Twins with thick armor and light guns take far longer than a table would play.
ROUNDS = 300


def _handling(what: str, features: Iterable[Feature]) -> Row:
    counts = Counter(each.handled for each in features)
    share = counts["played"] / (counts["played"] + counts["counted"])
    return what, f"{share:.0%}", ", ".join(f"{count:,} {word}" for word, count in counts.most_common())


def of_the_book() -> Iterator[Feature]:
    """But for the effects that only carry out another entry."""
    entries = {(kind, key_of(name)) for kind, name, _ in builtin(BOOK).entries()}
    for each in RULES.everything:
        if (each.kind, each.key) in entries and (each.kind != "effect" or each.category):
            yield each


def aboard(sheet: Sheet) -> Iterable[Feature]:
    """Each modification, role feature and weapon property of the book that it has, once."""
    weapons = (RULES.of_weapon(weapon.numbered_traits) for weapon in sheet.weapons)
    holdings = (RULES.of_sheet(sheet), *RULES.of_mounts(sheet).values(), *weapons)
    held = {key for each in holdings for key in each.named}
    return [each for each in of_the_book() if each.key in held]


def duel(first: Sheet, second: Sheet, sides: tuple[str, str] = (ALLIES, ENEMIES)) -> Encounter:
    return staged(AddShip(first, sides[0]), AddShip(second, sides[1]), packs=PACKS)


def fought_out(sheet: Sheet, gambits: GambitSetting) -> bool:
    """Against its twin or, where it has no weapon, a stock Cutter."""
    encounter, roll = duel(sheet, sheet if sheet.weapons else stock_ships()["Cutter"]), seeded_dice(1)
    encounter.rules = encounter.rules.model_copy(update={"gambits": gambits})
    play(Step(encounter, RecordedDice(roll)), Next(), AUTOMATIC)
    battle = Battle(encounter)
    deque(battle.moves(decide, roll, ROUNDS), maxlen=0)
    return battle.verdict.is_over


def measure(folder: Path, battles: int) -> Iterator[Row]:
    sheets = [import_ship(file.read_bytes(), file.name).sheet for file in sorted(folder.glob("*.json"))]
    if not sheets:
        sys.exit(f"{folder} has no .json file of a ship.")
    yield _handling("played, of the book's entries with a part in a fight", of_the_book())
    yield _handling(f"played, over {len(sheets)} ships", (each for sheet in sheets for each in aboard(sheet)))
    for gambits in ("default", "off"):
        unended = [sheet.name for sheet in sheets if not fought_out(sheet, gambits)]
        yield f"fights that end, gambits {gambits}", str(len(sheets) - len(unended)), ", ".join(unended)
    orders = [(ALLIES, ENEMIES), (ENEMIES, ALLIES)] * (battles // 2)
    wins = [
        allied_wins((duel(sheet, sheet, sides) for sides in orders), decide, only_fires, ROUNDS) / len(orders)
        for sheet in sheets
        if sheet.weapons
    ]
    note = f"{len(wins)} armed ships, {len(orders)} battles each; {min(wins):.0%} to {max(wins):.0%}"
    yield "autopilot against only firing", f"{fmean(wins):.1%}", note


if __name__ == "__main__":
    for what, figure, note in measure(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else BATTLES):
        print(f"{what:<60}{figure:>8}  {note}", flush=True)
