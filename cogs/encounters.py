"""Opening an encounter, setting its scene, moving it on, and looking back at it."""

from dataclasses import replace
from typing import get_args

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.autopilot.balancing import Difficulty
from bot.rules.authority import require_gm
from bot.rules.names import pick, pick_word
from bot.rules.permissions import Act
from bot.rules.refusal import Refusal
from bot.rules.rolls.checks import dc_called
from bot.rules.round.rounds import Next
from bot.rules.scene import AddObjective, AddObstacle, Remove
from bot.rules.ships.ship import Kind
from bot.rules.ships.skills import Skill
from bot.rules.table_rules import EnemyStats, GambitSetting, InitiativeRule, Switch
from bot.rules.text import escape
from bot.store import encounters
from bot.tables import previews, setup
from bot.tables.logbook import logbook_of
from bot.tables.packs import choosing
from bot.tables.scenarios import casting, drafts, library
from bot.tables.scenarios.drafts import Draft
from bot.tables.ships import lookup
from bot.tables.table import MAX_REMIND_HOURS, Table
from bot.ui.cards.drafts import not_as_written, not_for_the_draft, saved_reply
from bot.ui.cards.log import history_card, log_card
from bot.ui.cards.setup import settings_lines, setup_card
from bot.ui.cards.steps import step_reply
from bot.ui.cards.tracker import tracker_card
from bot.ui.controls.history import PostSummary, ReadLog
from bot.ui.interaction import Request
from bot.ui.reply import Reply, button, embed
from cogs.controls.forecast import forecast_reply
from cogs.support import aboard, autocomplete, drafting, options, playing, story
from cogs.support.autocomplete.scenarios import every_scenario, scenarios_to_prepare
from cogs.support.command import Option, amount_option, command

_NOTE = "Your own words, for the top of the summary"
_BRIEFING = "What the players read when it starts"


def _stays_behind(name: str, table: Table) -> str:
    has_stand_in = any(ship.name == name for ship in table.encounter.ships.values())
    return f"{escape(name)} has no Hull, and stays behind." + (
        " A copy stands in for it." if has_stand_in else ""
    )


@app_commands.guild_only
class Encounters(commands.GroupCog, name="encounter", description="This channel's encounter"):
    @command(
        name="What to call it",
        scenario=Option("One that you have prepared, or a built-in one", every_scenario),
    )
    async def start(self, request: Request, name: str | None = None, scenario: str | None = None) -> Reply:
        """Open an encounter in this channel, with you as its GM."""
        chosen = await library.find(request.tables, request.caller, scenario) if scenario else None
        title = options.name(name or setup.UNNAMED)
        draft = await drafts.of(request.tables, request.caller)
        taken = await setup.start(
            request.tables, request.caller, title, chosen, manages=request.manages_channel
        )
        campaign = await request.tables.campaigns.of_table(taken.table) if chosen else None
        behind = await casting.left_behind(request.tables, campaign)
        reply = step_reply(taken, request.user, *(_stays_behind(name, taken.table) for name in behind))
        if chosen and any(surprises := await casting.surprises(request.tables, chosen, campaign)):
            drafting.tell_aside(reply, not_as_written(*surprises))
        if draft and draft.is_open:
            drafting.tell_aside(reply, not_for_the_draft(draft.table, is_open=False))
        return reply

    @command(
        name=Option("A new name, or one of your scenarios to change", scenarios_to_prepare),
        briefing=_BRIEFING,
        scenario=Option("Begin with a copy of this one", every_scenario),
    )
    async def prepare(
        self, request: Request, name: str, briefing: str | None = None, scenario: str | None = None
    ) -> Reply:
        """Set a fight up in private. Your set-up commands go to the draft until you save it."""
        tables, caller = request.tables, request.caller
        draft = await drafts.prepare(
            tables,
            caller,
            options.name(name),
            copying=await library.find(tables, caller, scenario) if scenario else None,
            briefing=briefing and options.note(briefing),
        )
        return await drafting.headed(
            request, Draft(draft, is_open=True), setup_card(draft, draft.view(request.user))
        )

    @command(name="In place of the one that it has", briefing=_BRIEFING)
    async def save(self, request: Request, name: str | None = None, briefing: str | None = None) -> Reply:
        """Keep your draft as a scenario, or else this channel's encounter before it begins."""
        tables, caller = request.tables, request.caller
        draft = await drafts.of(tables, caller)
        table = draft.table if draft and draft.is_open else await tables.running(request.channel)
        if draft and (table is None or table.encounter.is_live):
            table = draft.table
        if table is None:
            raise Refusal("You have no draft here. Begin one with /encounter prepare.")
        kept = await drafts.save(
            tables,
            table,
            caller,
            request.short_job,
            name=name and options.name(name),
            briefing=briefing and options.note(briefing),
        )
        return saved_reply(kept)

    @command(
        ship=Option("One of the server's ships, or a stock one", autocomplete.ships("saved", "stock")),
        side=Option("Allies for a player's ship, else Enemies; or any name", autocomplete.sides),
        kind="A minor ship makes no gambits; a mission target takes no turn",
        count="How many copies",
        name="What to call it here",
        lurking="Unknown to the players until it is found or you bring it in",
    )
    async def add(
        self,
        request: Request,
        ship: str,
        side: str | None = None,
        kind: Kind = "full",
        count: Range[int, 1] = 1,
        name: str | None = None,
        lurking: bool = False,
    ) -> Reply:
        """Bring a ship into the encounter."""
        table = await request.table()
        found_ship = await lookup.find(request.tables, request.caller, ship, ("saved", "stock"))
        side, name = side and options.name(side), name and options.name(name)
        return await aboard.add_ship(
            request, table, found_ship, side=side, kind=kind, count=count, name=name, lurking=lurking
        )

    @command(name="Such as Asteroid field", damage=amount_option("Taken on a failed Speed roll, such as 2d6"))
    async def obstacle(self, request: Request, name: str, dc: str, damage: str | None = None) -> Reply:
        """Add something to fly through, escape past or hide behind."""
        return await playing.play(
            request, await request.table(), AddObstacle(options.name(name), dc_called(dc), damage)
        )

    @command(
        name="Such as Plot the jump",
        skill=Option("The skill that it takes", autocomplete.skills),
        steps="Successes needed",
    )
    async def objective(
        self, request: Request, name: str, skill: str, dc: str, steps: Range[int, 1, 100]
    ) -> Reply:
        """Add a task that crews can work on with the Scenario action."""
        needed = pick_word(skill, get_args(Skill), "skill")
        return await playing.play(
            request, await request.table(), AddObjective(options.name(name), needed, dc_called(dc), steps)
        )

    @command(ship=Option("A ship, an obstacle, an objective or a clock", autocomplete.removable))
    async def remove(self, request: Request, ship: str) -> Reply:
        """Take something out of the encounter."""
        table = await request.table()
        view = table.view(request.user)
        scenery = (each for things in (view.objectives, view.clocks) for each in things.values())
        things = [*options.participants(view), *((each.name, each.id) for each in scenery)]
        return await playing.play(request, table, Remove(pick(ship, things, "ship")))

    @command()
    async def next_(self, request: Request) -> Reply:
        """Begin, or close the phase or turn with defaults for whoever has not decided."""
        return await playing.play(request, await request.table(), Next())

    @command()
    async def status(self, request: Request) -> Reply:
        """All that you may know of the fight, privately."""
        table = await request.table()
        return tracker_card(table, table.view(request.user)).privately()

    @command(steps="How many; 1 unless you say otherwise")
    async def undo(self, request: Request, steps: Range[int, 1] = 1) -> Reply:
        """Take back whole steps, in the open."""
        return await playing.take_back(request, await request.table(or_ended=True), steps)

    @command()
    async def log(self, request: Request) -> Reply:
        """What has happened since you last acted, and before."""
        table = await request.table(or_ended=True)
        return log_card(table, await logbook_of(request.tables, table, request.user), ReadLog(table.id))

    @command(
        note=_NOTE,
        preview="See it privately first",
        encounter=Option("An earlier one in this channel", autocomplete.history),
    )
    async def summary(
        self, request: Request, note: str | None = None, preview: bool = False, encounter: str | None = None
    ) -> Reply:
        """Post the summary, during the encounter or after it."""
        table = await request.table(or_ended=True)
        if encounter:
            table = await request.tables.by_id(
                request.channel, pick(encounter, await autocomplete.past_encounters(request), "encounter")
            )
        if preview and not note and not table.allows(Act.RUN, request.user):
            return await story.summary(request, table, private=True)
        require_gm(table.actor(request.user))
        words = options.note(note) if note else table.party.note
        if not preview:
            return await story.summary(request, await request.tables.note(table, note=words))
        await previews.keep_note(request.tables, table.id, request.interaction.id, words, request.user)
        reply = await story.summary(request, replace(table, party=table.party.but(note=words)), private=True)
        reply.rows[0].insert(0, button("Post it", PostSummary(table.id, request.interaction.id), "success"))
        return reply

    @command(note=_NOTE)
    async def end(self, request: Request, note: str | None = None) -> Reply:
        """End the encounter and post its summary. It can be undone."""
        return await playing.end(request, await request.table(), note and options.note(note))

    @command()
    async def history(self, request: Request) -> Reply:
        """This channel's encounters, with their summaries."""
        return history_card(
            await encounters.in_channel(request.tables.database, request.channel, autocomplete.HISTORY)
        )

    @command(
        gambits="strict: all but Push It need Crosshairs; off: a round is only the turns",
        initiative="From size and Speed, or a Dexterity check",
        system_effects="Off tracks system damage and leaves its effects to you",
        enemy_stats="Open shows every ship's figures to everyone",
        autopilot="Plays every ship that has no player aboard",
        pings="Mention whoever is awaited",
        pictures="Open each round with the tactical picture",
        remind="Nudge whoever is awaited, once, after so many hours; 0 is never",
        deadline="Hours until standing orders or the autopilot play for an absent player; 0 is never",
        packs=Option("House rules, in order, with commas between; or none", autocomplete.pack_lists),
    )
    async def settings(
        self,
        request: Request,
        gambits: GambitSetting | None = None,
        initiative: InitiativeRule | None = None,
        system_effects: Switch | None = None,
        enemy_stats: EnemyStats | None = None,
        autopilot: Switch | None = None,
        pings: Switch | None = None,
        pictures: Switch | None = None,
        remind: Range[int, 0, MAX_REMIND_HOURS] | None = None,
        deadline: Range[int, 0, MAX_REMIND_HOURS] | None = None,
        packs: str | None = None,
    ) -> Reply:
        """See the table rules, or change those of the encounters that you run in this channel."""
        changes = options.filled(
            gambits=gambits,
            initiative=initiative,
            system_effects=system_effects,
            enemy_stats=enemy_stats,
            autopilot=autopilot,
            pings=pings,
            pictures=pictures,
            remind=remind,
            deadline=deadline,
        )
        if packs is not None:
            changes["packs"] = await choosing.choose(request.tables, request.caller, packs, request.short_job)
        if changes:
            return await playing.configure(request, changes)
        settings = await setup.channel_settings(request.tables, request.caller)
        return Reply(embeds=[embed(settings_lines(settings), "Table rules")], private=True)

    @command(make="Propose the change of enemies that would make it so")
    async def forecast(self, request: Request, make: Difficulty | None = None) -> Reply:
        """How this fight is likely to go, and how to make it easy, fair or hard. Private, for the GM."""
        return await forecast_reply(request, await request.table(), make)
