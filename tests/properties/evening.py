"""One encounter played at random, twice over: as it is, and with a phantom lurking in it."""

import random
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import get_args

from bot.autopilot.decisions import Auto, AutoRound
from bot.autopilot.rebalancing import Rebalance
from bot.imports.scenarios import scenarios
from bot.rules.orders.drafting import OrderDraft
from bot.rules.orders.order import StandingMode
from bot.rules.orders.overdue import Overdue
from bot.rules.orders.timing import early_slots
from bot.rules.refusal import Refusal
from bot.rules.revisions import Revisions
from bot.rules.rolls.checks import Check
from bot.rules.round.rounds import Next, Settle
from bot.rules.scene import ReplaceCopy
from bot.rules.ships.ship import ALLIES, ENEMIES
from bot.rules.terms import Seat
from bot.store.packs import PackFile
from bot.tables import ending, setup
from bot.tables.changes import Change
from bot.tables.orders import giving
from bot.tables.packs import choosing, keeping
from bot.tables.scenarios.library import Prepared
from bot.tables.ships import characters, crews, editing, fielding, lookup
from bot.tables.ships.editing import Changed
from bot.ui.cards.steps import step_reply
from tests.properties import cards, fleets, invariants, moves, phantom
from tests.properties.club import caller
from tests.properties.fleets import GM, PLAYERS, STRANGER, maybe
from tests.properties.moves import Moves
from tests.properties.packs import random_pack
from tests.properties.steering import steer

_EVERYONE = (GM, *PLAYERS, STRANGER)
# Well short of the limit on participants, of which the GM hears sooner with a phantom about.
_CROWD = 12
# As if a request had been accepted. There is none by this id to drop.
ACCEPTED = -1


def _told(outcome, user):
    """What the players get of an outcome, which is nothing of what the GM is told in private."""
    if isinstance(outcome, Refusal):
        return "refused", user != GM and str(outcome)
    if not isinstance(outcome, Change):
        return "done", None
    reply = step_reply(outcome, user)
    shown = cards.whole(reply)
    return "done", None if reply.private and user == GM else shown


class Evening:
    def __init__(self, seed, plain, haunted, census, look_every):
        self.rng = random.Random(seed)
        self.plain, self.haunted, self.census, self.look_every = plain, haunted, census, look_every
        self.steps = 0
        self.has_packs = seed % 2 == 1
        self.roller = None
        """Whoever made the newest step, if it can be rerolled."""

    @property
    def encounter(self):
        return self.plain.table.encounter

    async def play(self, steps):
        rng = self.rng
        await self.set_up()
        chances = {
            self.decide: 56,
            self.blunder: 12,
            self.order: 8,
            self.overrun: 2,
            self.rule: 5,
            self.rule_on_several: 1,
            self.brief: 3,
            self.rebalance: 0.7,
            self.jump: 0.5,
            self.roll: 3,
            self.hurry: 4,
            self.reinforce: 2,
            self.reseat: 4,
            self.edit: 1,
            self.configure: 2,
            self.repack: 1 if self.has_packs else 0,
            self.undo: 4,
            self.reroll: 2,
            self.restart: 0.3,
        }
        while self.steps < steps:
            if self.plain.table.is_over:
                await rng.choice((self.undo, self.undo, self.blunder))()
            elif len(self.encounter.standing_sides) < 2 and rng.random() < 0.5:
                await rng.choice((self.reinforce, self.revive))()
            elif self.roller and rng.random() < 0.15:
                await self.reroll()
            elif rng.random() < 0.25 and (lacking := self.census.lacking()):
                await steer(self, *rng.choice(lacking))
            else:
                await rng.choices(list(chances), list(chances.values()))[0]()
            while rng.random() < 0.15:
                await self.haunt()
        await self.ask("end", GM, lambda club, who: ending.end(club.tables, club.table, who))
        await self.look()

    async def set_up(self):
        rng = self.rng
        await self.configure(len(fleets.SETTINGS))
        if self.has_packs:
            await self.repack()
        story = maybe(rng, list(scenarios().values()), 0.2)
        # A random pack may lack a system that the scenario names.
        assert await self.start(story and Prepared(story)) or (self.has_packs and await self.start(None))
        await self.haunt()
        await self.field(ALLIES)
        await self.move(GM, moves.new_ship(rng, ENEMIES))
        for _ in range(rng.randint(0, 8)):
            await rng.choice((self.reinforce, self.reseat))()
        await self.move(GM, Next())

    async def start(self, story):
        return await self.ask("start", GM, lambda club, who: setup.start(club.tables, who, "Trial", story))

    async def ask(self, name, user, request):
        """The same request at both tables, whose players must then get the same."""
        self.steps += 1
        who, told = caller(user, str(self.steps), self.steps), []
        # The haunted table goes first, while the plain one is still as the request was drawn for it.
        for club in (self.haunted, self.plain):
            outcome = await club.ask(request, who)
            told.append(_told(outcome.taken if isinstance(outcome, Changed) else outcome, user))
        assert told[0] == told[1]
        await self.haunted.check_saved()
        if isinstance(outcome, Change):
            self.roller = user if outcome.rolls else None
        self.census.add(told[0][0], name)
        if self.plain.table and told[0][0] == "done":
            # The reminder goes by this.
            assert self.haunted.table.moved_at == self.plain.table.moved_at
            invariants.check_state(self.haunted.table)
            self.census.add_state(self.plain.table)
            if self.rng.random() < 1 / self.look_every:
                await self.look()
        return told[0][0] == "done"

    async def look(self):
        assert await cards.shown_to_all(self.haunted) == await cards.shown_to_all(self.plain)
        user = self.rng.choice((*PLAYERS, *PLAYERS, STRANGER))
        assert await cards.shown_to(self.haunted, user) == await cards.shown_to(self.plain, user)
        await cards.shown_to(self.haunted, GM)
        self.census.add("checked", "every card")

    async def move(self, user, move):
        table = self.plain.table
        invariants.check_move(table.encounter, move, table.actor(user), self.steps)
        made = {
            self.plain: move,
            self.haunted: phantom.beside_phantoms(move, table.encounter, self.haunted.table.encounter),
        }
        blind = isinstance(move, Check) and move.secret and self.rng.random() < 0.3
        if await self.ask(
            move.tag, user, lambda club, who: club.tables.play(club.table, who, made[club], blind=blind)
        ) and move.tag in ("gambit", "action"):
            self.census.add(move.tag, move.name)

    async def haunt(self, wanted=None):
        club, rng = self.haunted, self.rng
        who = caller(GM, f"{phantom.PHANTOM} {rng.random()}", self.steps + 0.5)
        if (await club.keys())[0].startswith(phantom.PHANTOM) and (wanted == "undo" or rng.random() < 0.3):
            name, outcome = "undo", await club.ask(lambda club, who: club.undo(who, 1), who)
        else:
            draw = partial(phantom.phantom_move, rng, club.table.encounter)
            move = (wanted and moves.first(draw, lambda move: move.tag == wanted)) or draw()
            name, outcome = (
                move.tag,
                await club.ask(lambda club, who: club.tables.play(club.table, who, move), who),
            )
        await club.check_saved()
        if isinstance(outcome, Change):
            assert _told(outcome, GM) == ("done", None)
            assert club.table.moved_at == self.plain.table.moved_at
            assert club.table.encounter.order == self.encounter.order
            self.census.add("phantom", name)

    def moves(self, slips):
        return Moves(self.rng, self.encounter, moves.any_ship(self.rng, self.encounter), slips)

    async def decide(self):
        await self.move(*moves.awaited_move(self.rng, self.plain.table))

    async def blunder(self):
        await self.move(self.rng.choice((GM, *_EVERYONE)), self.moves(slips=0.3).anything())

    async def rule(self):
        await self.move(GM, self.moves(slips=0).ruling())

    async def rule_on_several(self):
        await self.move(GM, self.moves(slips=0).for_several([*self.encounter.ships, *self.encounter.lurkers]))

    async def brief(self):
        await self.move(GM, self.moves(slips=0).mission())

    async def rebalance(self):
        await self.move(GM, Rebalance(self.rng.randint(-1, 1), self.rng.randint(-1, 1)))

    async def jump(self):
        """No table takes one, so it is held to the rules' own promises, with the ships as they stand."""
        move = self.moves(slips=0).jump()
        between = replace(self.encounter, phase="between", choices=[], volley=None)
        invariants.check_move(between, move, self.plain.table.actor(GM), self.steps)
        self.census.add("done", move.tag)

    async def order(self):
        rng, table = self.rng, self.plain.table
        crewed = [(user, ship) for user in PLAYERS for ship in giving.ships_of(table, user)]
        if not crewed:
            return
        user, ship = rng.choice(crewed)
        drawn, key = Moves(rng, table.encounter, ship.id, slips=0), f"order {self.steps}"
        early = [draw() for draw in (drawn.engage, drawn.gambit, rng.choice((drawn.volley, drawn.action)))]
        standing, fallback = maybe(rng, get_args(StandingMode), 0.3), maybe(rng, [Auto(ship.id)], 0.5)

        def change(present, orders):
            draft = OrderDraft(present.encounter, orders, key)
            for move in early:
                if slots := early_slots(present.encounter, present.encounter.ships[ship.id], user, move):
                    with suppress(Refusal):
                        draft.give_early(slots, move)
            if standing:
                draft.keep(standing)
            return draft.orders.but(fallback=fallback)

        async def request(club, who):
            return (await giving.amend(club.tables, club.table, who, ship.id, change)).played

        await self.ask("orders", user, request)

    async def overrun(self):
        await self.ask(Overdue.tag, GM, lambda club, who: club.pass_deadline())

    async def revive(self):
        await self.move(GM, moves.comeback(self.rng, self.encounter))

    async def roll(self):
        drawn = self.moves(slips=0)
        crew = [member.user for member in drawn.own.aboard.players] if drawn.own else []
        await self.move(self.rng.choice((GM, *crew, *crew)), self.rng.choice((drawn.check, drawn.contest))())

    async def hurry(self):
        await self.move(GM, self.rng.choice((*[Next(), Auto()] * 2, AutoRound(), Settle())))

    async def reinforce(self):
        rng, encounter = self.rng, self.encounter
        if len(encounter.ships) + len(encounter.lurkers) + len(encounter.obstacles) > _CROWD:
            await self.revive()
        elif rng.random() < 0.3:
            await self.field(maybe(rng, fleets.SIDES, 0.6))
        else:
            await self.move(GM, rng.choice((moves.new_ship, moves.scenery, moves.scenery))(rng))

    async def field(self, side):
        """A player's own ship, out of the hangar."""
        owner, sheet = self.rng.choice(PLAYERS), fleets.random_sheet(self.rng)
        sheet = sheet.revised(name=f"{sheet.name[:58]} {self.steps}")

        saved = {}

        async def request(club, who):
            saved[club] = await editing.create(club.tables, caller(owner), sheet, private=False)
            return await fielding.field(
                club.tables, club.table, who, saved[club], side=side, granted=ACCEPTED
            )

        async def agree(club, who):
            return await fielding.bring_itself(club.tables, club.table, who, saved[club])

        user = self.rng.choice((GM, GM, owner)) if side != ALLIES else owner
        if await self.ask("field", user, request) and user == GM:
            await self.ask(ReplaceCopy.tag, owner, agree)

    async def _aboard(self, name, user, ship, change):
        async def request(club, who):
            return await change(club.tables, who, await lookup.at(club.tables, who, ("fielded", ship)))

        await self.ask(name, user, request)

    async def join(self, user, ship, seat, details):
        join = partial(crews.join, seat=seat, known_as=f"P{user}", details=details, granted=ACCEPTED)
        await self._aboard("join", user, ship, join)

    async def reseat(self):
        rng = self.rng
        if not self.encounter.ships:
            return
        ship = rng.choice(list(self.encounter.ships.values()))
        member, details = maybe(rng, ship.aboard.players or [None], 0.5), fleets.random_character(rng)
        if member is None:
            user, seat = rng.choice((GM, *PLAYERS * 3)), rng.choice(("pilot", *get_args(Seat)))
            await self.join(user, ship.id, seat, details)
        elif rng.random() < 0.4:
            await self._aboard("leave", member.user, ship.id, lambda *at: crews.remove(*at, member))
        elif rng.random() < 0.4:
            away = partial(crews.set_away, user=member.user, away=not member.away)
            await self._aboard("crew set", member.user, ship.id, away)
        else:
            amend = partial(crews.amend, member=member, change=partial(characters.revised, **details))
            await self._aboard("crew set", member.user, ship.id, amend)

    async def edit(self):
        if ships := list(self.encounter.ships.values()):
            ship, changes = self.rng.choice(ships), fleets.random_edit(self.rng)
            await self._aboard(
                Revisions.tag,
                ship.aboard.owner or GM,
                ship.id,
                lambda *at: editing.edit(*at, lambda sheet: sheet.revised(**changes)),
            )

    async def configure(self, count=1, **wanted):
        changes = fleets.random_settings(self.rng, count) | wanted

        async def request(club, who):
            return (await setup.configure(club.tables, who, changes))[1]

        await self.ask("settings", self._mostly_gm() if self.plain.table else GM, request)

    async def repack(self, pack=None):
        file = PackFile("Random.json", pack or random_pack(self.rng))
        names = "Random" if pack else self.rng.choice((*["Random"] * 3, "dogfight, Random", "none"))

        async def in_worker(job):
            return job()

        async def request(club, who):
            await keeping.keep(club.tables, who, file, in_worker)
            chosen = await choosing.choose(club.tables, who, names, in_worker)
            return (await setup.configure(club.tables, who, {"packs": chosen}))[1]

        await self.ask("packs", GM, request)

    def _mostly_gm(self):
        return maybe(self.rng, _EVERYONE, 0.15) or GM

    async def undo(self):
        count = self.rng.choice((1, 1, 1, 1, 2, 5, 101))

        async def request(club, who):
            return await club.undo(who, phantom.with_phantom_steps(await club.keys(), count))

        await self.ask("undo", self._mostly_gm(), request)

    async def reroll(self, user=None):
        rng = self.rng
        user = user or maybe(rng, _EVERYONE) or rng.choice((GM, self.roller or GM))
        pick, same_face = rng.randrange(1_000), rng.random() < 0.5
        # To the GM, who knows of it, the phantom's step is the newest.
        if user == GM and (await self.haunted.keys())[0].startswith(phantom.PHANTOM):
            user = rng.choice(PLAYERS)
        name = f"reroll by {'the GM' if user == GM else 'a player'}{' to the same face' * same_face}"
        await self.ask(name, user, lambda club, who: club.reroll(who, pick, same_face=same_face))

    async def restart(self):
        await self.ask("restart", GM, lambda club, who: club.restart())
