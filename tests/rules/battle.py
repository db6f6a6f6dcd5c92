"""A tiny battle builder. Every die is scripted, and every move is held to the engine's promises."""

from contextlib import contextmanager

from bot.imports.pack_file import read_pack
from bot.rules import snapshot
from bot.rules.combat.attacks import shots_left
from bot.rules.combat.weapon_figures import rounds_left
from bot.rules.encounter import Actor, Encounter
from bot.rules.engine import play, why_not
from bot.rules.features.context import Context
from bot.rules.packs.pack import BUILT_IN, builtin
from bot.rules.rolls.recorded_dice import RecordedDice
from bot.rules.round.actions import Action
from bot.rules.round.awaiting import awaited
from bot.rules.round.declare import Engage
from bot.rules.round.rounds import Next, Settle
from bot.rules.scene import AddObstacle, AddShip
from bot.rules.ships.crew import Aboard, Crewmember
from bot.rules.ships.sheet import Sheet
from bot.rules.ships.ship import ALLIES, ENEMIES
from bot.rules.step import Step
from bot.rules.table_rules import TableRules
from bot.rules.terms import ABILITIES
from bot.rules.visibility.narration import narrate
from bot.rules.visibility.view import View

GM = Actor(1, gm=True)
ANN, BO, STRANGER = Actor(2), Actor(3), Actor(4)

# The first three things added to a battle, by id.
HERO, FOE, THIRD = 1, 2, 3
LURKER = -1

SYSTEMS = ("propulsion", "weapons", "sensors", "shields", "comms")


def gun(*properties, name="Gun", damage="1d8", **fields):
    return {"name": name, "damage": damage, "properties": properties, **fields}


def sheet(name="Ship", **fields):
    """Medium, every modifier +0, Defense 10 and Hull 100, with two guns and a default crew at +2."""
    abilities = {ability: fields.pop(ability) for ability in ABILITIES if ability in fields}
    defaults = {"hull": 100, "weapons": [gun(), gun(name="Other gun")]}
    return Sheet(name=name, abilities=abilities, **defaults | fields)


def crew(*others, **pilot):
    """A listed crew: a pilot with these fields, and a gunner for each of the others."""
    gunners = [{"name": f"Gunner {n}", "seat": "gunner", **fields} for n, fields in enumerate(others, 1)]
    return [{"name": "Pilot", "seat": "pilot", **pilot}, *gunners]


def seated(actor, place, seat, **fields):
    return Crewmember(name=f"Player {actor.user}", place=place, seat=seat, user=actor.user, **fields)


class Battle:
    def __init__(self, pack=None, **rules):
        """`pack` is the text of the table's own, or the name of a built-in one."""
        read = builtin if pack in BUILT_IN else lambda text: read_pack(text.encode(), "test.toml")
        packs = (read(pack),) if pack else ()
        self.encounter = Encounter(rules=TableRules(**rules), packs=packs)
        self.step = None

    def __getitem__(self, id_):
        return self.encounter.ship_or_lurker(id_)

    @property
    def hero(self):
        return self[HERO]

    @property
    def foe(self):
        return self[FOE]

    def at(self, id_=HERO):
        return Context(self.encounter, self[id_])

    def rounds_left(self, weapon):
        return rounds_left(self.at().with_weapon(weapon))

    @property
    def shots_left(self):
        return shots_left(self.encounter, self.hero, self.foe)

    @property
    def awaited(self):
        return [ship.id for ship in awaited(self.encounter)]

    @property
    def totals(self):
        """Of the last step's d20 rolls."""
        return [roll.total for roll in self.step.rolls]

    @property
    def told(self):
        """The last step as the GM reads it."""
        return self.told_to(View.of_gm(self.encounter))

    @property
    def told_in_public(self):
        return self.told_to(View.public(self.encounter))

    def told_to(self, view):
        return "\n".join(narrate(self.step.events, view))

    def play(self, move, *faces, by=GM, **recorded):
        """Makes the move with exactly these faces, in the order in which they are rolled."""
        left = list(faces)

        def die(sides):
            assert left, f"a d{sides} was rolled after the scripted {faces} ran out"
            assert 1 <= left[0] <= sides, f"{left[0]} is no face of a d{sides}"
            return left.pop(0)

        self.step = Step(self.encounter, RecordedDice(die, **recorded))
        play(self.step, move, by)
        assert not left, f"{left} were never rolled"
        assert snapshot.copy(self.encounter) == self.encounter
        return self

    def refusal(self, move, by=GM):
        with self.unchanged():
            refusal = why_not(self.encounter, move, by)
        assert refusal, f"{move} was allowed"
        return refusal

    def allows(self, move, by=GM):
        with self.unchanged():
            return why_not(self.encounter, move, by) is None

    @contextmanager
    def unchanged(self):
        before = snapshot.dump(self.encounter)
        yield
        assert snapshot.dump(self.encounter) == before

    def add(self, name, side=ENEMIES, *faces, kind="full", lurking=False, owner=None, players=(), **fields):
        aboard = Aboard(owner and owner.user, tuple(players))
        return self.play(AddShip(sheet(name, **fields), side, kind, lurking=lurking, aboard=aboard), *faces)

    def obstacle(self, dc=12, damage=None):
        return self.play(AddObstacle("Rocks", dc, damage))

    def table(self, *faces, **rules):
        self.encounter.rules = self.encounter.rules.model_copy(update=rules)
        return self.play(Settle(), *faces)

    def next(self, *faces):
        return self.play(Next(), *faces)

    def act(self, name, *faces, ship=HERO, by=GM, **options):
        return self.play(Action(ship, name, **options), *faces, by=by)

    def mark(self, marks, *faces):
        """The faces are for the contests that the last mark sets off."""
        *earlier, last = marks.items()
        for ship, target in earlier:
            self.play(Engage(ship, target))
        return self.play(Engage(*last), *faces)

    def turn_of(self, ship):
        """The GM closes phases and turns until it is this ship's, with no die rolled on the way."""
        while self.encounter.turn != ship:
            assert self.encounter.round < 100, f"the turn of {ship} never comes"
            self.next()
        return self

    def next_round(self, *faces):
        """The GM closes what is left of the round. The faces are for what opens the next."""
        self.turn_of(self.encounter.order[-1])
        return self.next(*faces)


def pair(hero=None, foe=None, **rules):
    """In set-up. With equal figures Hero is first in initiative, as the ship added first."""
    return Battle(**rules).add("Hero", ALLIES, **hero or {}).add("Foe", ENEMIES, **foe or {})


def duel(hero=None, foe=None, contest=(20, 1), **rules):
    """In the first tactical phase. Unless the contest's faces say otherwise, Hero has Crosshairs."""
    return pair(hero, foe, **rules).next(*contest)


def shootout(hero=None, foe=None, **rules):
    """On Hero's first turn, at a table with no gambits."""
    return pair(hero, foe, gambits="off", **rules).next().turn_of(HERO)


def shown(ship):
    """All that a view of a ship gives."""
    return {name: getattr(ship, name) for name in dir(ship) if not name.startswith("_")}
