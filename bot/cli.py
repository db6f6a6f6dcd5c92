"""The `crosshairs` command. Each subcommand imports what it needs, so that checking a file starts quickly."""

import argparse
import json
import sys
from importlib.metadata import version
from importlib.util import find_spec
from io import TextIOWrapper
from pathlib import Path

from bot.imports.faults import explained
from bot.imports.pack_file import PACK_FILE, read_pack
from bot.imports.scenarios import scenarios
from bot.imports.upload import SHIP_FILE, import_ship
from bot.rules.outfitting.fitted import at_rest, fittings_of
from bot.rules.packs.pack import BUILT_IN, Pack, builtin
from bot.rules.refusal import Refusal
from bot.rules.text import listed, unmarked
from bot.store.backup import back_up
from bot.store.database import StorageError


def _run(arguments: argparse.Namespace) -> None:
    from bot.serve import HostSettings, serve

    with explained():
        settings = HostSettings()
    serve(settings)


def _backup(arguments: argparse.Namespace) -> None:
    from bot.serve import HostSettings

    with explained():
        database = HostSettings().database.expanduser()
    back_up(database, arguments.file)
    print(f"Copied {database} to {arguments.file}.")


def _demo(arguments: argparse.Namespace) -> None:
    if not find_spec("simcord"):
        raise Refusal('The demo needs its extra. In a clone, run: make demo, or pip install ".[demo]"')
    from bot.demo import demo

    demo(arguments.scenario, arguments.port, browser=not arguments.no_browser)


def _ship(arguments: argparse.Namespace) -> None:
    path: Path = arguments.file
    SHIP_FILE.require_size(path.stat().st_size)
    imported = import_ship(path.read_bytes(), path.name)
    sheet = imported.sheet
    if arguments.json:
        figures = {
            "name": sheet.name,
            "size": sheet.size,
            "tier": sheet.tier,
            "abilities": sheet.abilities,
            "hull": sheet.max_hull,
            "shields": sheet.max_shields,
            "defense": sheet.base_defense,
            "speed": sheet.speed,
            "sensors": sheet.sensors,
            "initiative": sheet.initiative,
            "shots": sheet.shots,
            "weapons": [weapon.model_dump(mode="json") for weapon in sheet.weapons],
            "skipped": imported.skipped,
        }
        if fittings := fittings_of(at_rest(sheet, ())):
            figures["handling"] = {each.feature.name: each.feature.handled for each in fittings}
        print(json.dumps(figures, indent=2))
        return
    from bot.ui.cards.sheet import sheet_lines

    print(sheet.name, *map(unmarked, sheet_lines(at_rest(sheet, ()))), sep="\n")
    if imported.skipped:
        print("\nSkipped or assumed", *imported.skipped, sep="\n- ")


def _read_pack(name_or_file: str, earlier: tuple[Pack, ...]) -> Pack:
    if name_or_file in BUILT_IN:
        return builtin(name_or_file)
    path = Path(name_or_file)
    if not path.exists():
        raise Refusal(f"There is no file {path}, and the built-in packs are {listed(BUILT_IN)}.")
    PACK_FILE.require_size(path.stat().st_size)
    return read_pack(path.read_bytes(), path.name, earlier)


def _pack(arguments: argparse.Namespace) -> None:
    from bot.ui.cards.packs import described, handling_count

    earlier: tuple[Pack, ...] = ()
    for base in arguments.over:
        earlier += (_read_pack(base, earlier),)
    pack = _read_pack(arguments.pack, earlier)
    features = list(described(pack, earlier))
    if arguments.json:
        whole = {"name": pack.name, "about": pack.about, "features": [each._asdict() for each in features]}
        print(json.dumps(whole, indent=2))
    else:
        print(*filter(None, (pack.name, pack.about)), sep="\n")
        for each in features:
            print(f"\n{each.name}\n  {each.says}")
            if each.handling:
                print(f"  Handling: {each.handling}.")
        print(f"\nIn all: {handling_count(features)}.")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="crosshairs", description="A Discord bot for starship encounters.")
    parser.add_argument("--version", action="version", version=version("crosshairs"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    commands.add_parser("run", help="connect to Discord, with DISCORD_TOKEN").set_defaults(do=_run)

    demo = commands.add_parser("demo", help="a practice table in the browser, with no token")
    demo.add_argument("--scenario", type=str.title, choices=list(scenarios()), default="Ambush")
    demo.add_argument("--port", type=int, default=0, help="on loopback; any free one by default")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    demo.set_defaults(do=_demo)

    ship = commands.add_parser("ship", help="check a ship file or Foundry export, and print its sheet")
    ship.add_argument("file", type=Path)
    ship.add_argument("--json", action="store_true", help="print its figures as JSON")
    ship.set_defaults(do=_ship)

    pack = commands.add_parser("pack", help="check a pack of house rules, and print how it is read")
    pack.add_argument("pack", metavar="NAME|FILE", help=f"a file, or {listed(BUILT_IN, 'or')}")
    pack.add_argument(
        "--over", action="append", default=[], metavar="NAME|FILE", help="a pack that it builds on"
    )
    pack.add_argument("--json", action="store_true", help="print its features as JSON")
    pack.set_defaults(do=_pack)

    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", type=Path, help="where to put the copy; it must not exist yet")
    backup.set_defaults(do=_backup)
    return parser


def main(argv: list[str] | None = None) -> None:
    arguments = _parser().parse_args(argv)
    if isinstance(sys.stdout, TextIOWrapper):
        # The encoding of a pipe on Windows lacks the minus sign, and most of the world's letters.
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        arguments.do(arguments)
    except (Refusal, StorageError) as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}." if error.filename else str(error))
