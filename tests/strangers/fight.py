"""A fight full of secrets, and the GM and two players who get on with it. They consent to nothing.

Each secret word has a capital inside it. Guesses are typed in lower case, so that their echo is no leak.
"""

from typing import NamedTuple

from tests.table import Said


class Secret(NamedTuple):
    word: str
    ship: str | None = None
    """The ship on whose sheet it is, which a Probe opens."""
    lurks: bool = False
    """It is a name that is known once the lurker is found."""
    opens_at_end: bool = False
    """The ship is closed only by being fielded."""


LURKER = "NyxWraith"
SECRETS = (
    *(Secret(word, "Cutter", opens_at_end=True) for word in ("ZorVex", "QuilLon", "YsoLde", "7351")),
    *(Secret(word, "Waywarden", opens_at_end=True) for word in ("PelLucid", "TamaRisk", "6247")),
    *(Secret(word, "Picket") for word in ("GriMalkin", "ObsiDian", "CinnaBar", "5813")),
    Secret("UmbRage", "Cutter"),
    Secret(LURKER, lurks=True),
    *(Secret(word, LURKER) for word in ("VorPaline", "4969")),
    *map(Secret, ("HushLight", "MarroWind", "3877", "XanThic", "JessaMine", "FuliGin", "SaxiFrage")),
)
OPEN_NAMES = ("Waywarden", "Cutter", "Picket", "Corsair", "Ila", "Rook", "Trial", "Ice", "Homebrew")
PACK = b"""name = "Homebrew"

[modification."CinnaBar coil"]
private = true
modifiers = { on = ["attack", "check", "defense"], bonus = 2 }

[feat."SaxiFrage drill"]
private = true
modifiers = { on = "attack", bonus = 1 }

[feat."Steady hand"]
modifiers = { on = "check", bonus = 1 }
"""


class Fight:
    def __init__(self, table, random):
        self.table, self.random = table, random
        self.gm, self.ila, self.rook = self.insiders = table.gm, table.ila, table.rook
        self.stranger, self.rival, self.other_gm = map(table.person, ("Stranger", "Vex", "Marlow"))
        self.outsiders = self.stranger, self.rival, self.other_gm
        self.elsewhere = table.guild.create_text_channel("galley")

    async def now(self):
        return await self.table.env.bot.tables.newest(self.table.channel.id)

    async def _build(self, owner, name, *, weapon, **figures):
        await owner("ship create", name=name, **figures)
        await owner("ship weapon add", ship=name, name=f"{weapon} gun", damage="2d6")

    async def set_up(self):
        gm, ila, rival = self.gm, self.ila, self.rival
        await gm("pack import", file=("homebrew.toml", PACK))
        await gm("encounter settings", packs="Homebrew")
        await self._build(gm, "Cutter", weapon="ZorVex", hull=7351)
        await gm("ship mod add", ship="Cutter", name="QuilLon baffle")
        await gm("crew add", ship="Cutter", name="YsoLde", seat="gunner")
        await self._build(gm, "GriMalkin", weapon="ObsiDian", hull=5813, private=True)
        await gm("ship mod add", ship="GriMalkin", name="CinnaBar coil")
        await self._build(gm, LURKER, weapon="VorPaline", hull=4969, dex=30, private=True)
        await self._build(ila, "HushLight", weapon="MarroWind", hull=3877, private=True)
        await self._build(ila, "Waywarden", weapon="PelLucid", hull=6247)
        await ila("ship mod add", ship="Waywarden", name="TamaRisk garden")
        await rival("ship create", name="Corsair", hull=900)

        await gm("campaign start", name="Long Haul")
        await gm("campaign join", ship=LURKER)
        await gm("counter set", name="XanThic", value=3877, private=True)
        await gm("counter set", name="Credits", value=500)
        await self.rook("ship create", name="Tender")
        await self.rook("campaign join", ship="Tender")
        await self.rook("ship edit", tier=1)

        await gm("encounter start", name="Trial")
        await ila("encounter add", ship="Waywarden")
        await gm("encounter add", ship="Cutter")
        await gm("encounter add", ship="GriMalkin", name="Picket", kind="minor")
        await rival("encounter add", ship="Corsair")
        await gm("gm side", ship="Corsair", side="Pirates")
        await gm("encounter add", ship=LURKER, lurking=True)
        await gm("encounter obstacle", name="Ice", dc="12", damage="1d4")
        await gm("encounter objective", name="Plot the jump", skill="astrogation", dc="15", steps=50)
        for person, ship, seat in (
            (ila, "Waywarden", "pilot"),
            (self.rook, "Waywarden", "gunner"),
            (rival, "Corsair", "pilot"),
        ):
            await person("crew join", ship=ship, seat=seat)
            await person("crew set", rerolls=5)
        await ila("crew learn", name="Steady hand")
        assert (await self.now()).encounter.packs
        await gm("encounter settings", autopilot=self.random.choice(("on", "off")))
        # The outsiders find it in any phase.
        for _ in range(self.random.randint(1, 5)):
            await gm("encounter next")
        for secret_work in self._secret_work():
            await secret_work()
        await self.other_gm("encounter start", scenario="Duel", where=self.elsewhere)

    def _secret_work(self):
        gm, ila = self.gm, self.ila
        return (
            lambda: gm("gm effect", ship="Cutter", name="UmbRage", on="attacks", bonus=2, private=True),
            lambda: gm("gm effect", name="FuliGin", on="nothing", private=True),
            lambda: gm("gm effect", ship="Waywarden", name="Luck", on="checks", bonus=1, once=True),
            lambda: gm("gm damage", ship=LURKER, amount="1"),
            lambda: gm("gm set", ship="Cutter", figure="hull", value=7351),
            lambda: gm("check", ship=LURKER, skill="hide"),
            lambda: gm("gm call", ship="Waywarden", skill="scan", dc="17", blind=True),
            lambda: gm("roll", dice="1d20", label="XanThic", visibility="gm"),
            lambda: gm("encounter summary", note="XanThic", preview=True),
            lambda: gm("attack", ship="Cutter", weapon="ZorVex gun", crew="YsoLde"),
            lambda: ila("roll", dice="scan", label="JessaMine", visibility="blind"),
            lambda: ila("roll", dice="1d20", label="JessaMine", visibility="gm"),
            lambda: ila("check", ship="HushLight", skill="scan", visibility="private"),
            lambda: ila("attack", weapon="PelLucid gun"),
        )

    async def play_on(self):
        """One move of their own."""
        luck = self.random.random()
        if luck < 0.3:
            await self.random.choice(self._secret_work())()
        elif luck < 0.6:
            await self.gm("encounter next")
        else:
            await self._decide(self.random.choice(self.insiders))

    async def _decide(self, person):
        card = await person.press("Show my card", await person("help"))
        moves = [label for label, code in card.buttons.items() if code.startswith('["p"')]
        entries = [entry["label"] for entry in card.entries if not entry["label"].startswith("🔒")]
        if entries and self.random.random() < 0.5:
            await person.choose(self.random.choice(entries), card)
        elif moves:
            await person.press(self.random.choice(moves), card)

    async def end(self):
        await self.gm("encounter end")

    def card_for(self, person):
        """A message with controls that they can see: as often one of the newest as any."""
        heard = self.table.heard
        if self.random.random() < 0.1:
            return self.table.trackers()[-1]
        while True:
            asker, message = self.random.choice(heard[-6:] if self.random.random() < 0.5 else heard)
            if not message.flags.ephemeral:
                # As it is by now, since a card that is spent loses its controls.
                posted = (*self.table.channel.history(), *self.elsewhere.history())
                message = next((each for each in posted if each.id == message.id), None)
            if message and (asker is person or not message.flags.ephemeral) and message.components:
                return Said(message)
