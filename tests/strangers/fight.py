"""A fight full of secrets, and the GM and two players who get on with it. They consent to nothing.

Each secret word has a capital inside it. Guesses are typed in lower case, so that their echo is no leak.
"""

from typing import NamedTuple

from tests.strangers import campaign


class Secret(NamedTuple):
    word: str
    ship: str | None = None
    """The ship on whose sheet it is, which a Probe opens."""
    lurks: bool = False
    """It is a name that is known once the lurker is found."""
    opens_at_end: bool = False
    """The ship is closed only by being fielded."""
    is_ordered: bool = False
    """It is a line that is spoken once its order is played."""


LURKER = "NyxWraith"
SECRETS = (
    *(Secret(word, "Cutter", opens_at_end=True) for word in ("ZorVex", "QuilLon", "YsoLde", "7351")),
    *(Secret(word, "Waywarden", opens_at_end=True) for word in ("PelLucid", "TamaRisk", "6247")),
    *(Secret(word, "Picket") for word in ("GriMalkin", "ObsiDian", "CinnaBar", "5813")),
    Secret("UmbRage", "Cutter"),
    Secret(LURKER, lurks=True),
    *(Secret(word, LURKER) for word in ("VorPaline", "4969")),
    *map(Secret, ("HushLight", "MarroWind", "3877", "XanThic", "JessaMine", "FuliGin", "SaxiFrage")),
    *map(Secret, (*campaign.SECRETS, "SkuaWing", "KelpIe", "VesperTine")),
    *(Secret(word, is_ordered=True) for word in ("QuinceBell", "TarnHelm")),
)
OPEN_NAMES = (
    "Waywarden",
    "Cutter",
    "Picket",
    "Corsair",
    "Ila",
    "Rook",
    "Trial",
    "Ice",
    "Homebrew",
    *campaign.OPEN_NAMES,
)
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
        self.outsiders = tuple(map(table.person, ("Stranger", "Vex", "Marlow", "Odile")))
        self.stranger, self.rival, self.other_gm, self.other_campaigns_gm = self.outsiders
        self.hangar, galley, annex = map(table.guild.create_text_channel, ("hangar", "galley", "annex"))
        """The campaign's second channel, which is between fights."""
        self.homes = {self.other_gm: galley, self.other_campaigns_gm: annex}
        self.channels = table.channel, self.hangar, galley, annex

    async def now(self):
        return await self.table.env.bot.tables.newest(self.table.channel.id)

    async def build(self, owner, name, *, weapon, **figures):
        await owner("ship create", name=name, **figures)
        await owner("ship weapon add", ship=name, name=f"{weapon} gun", damage="2d6")

    async def set_up(self, listen):
        """`listen` is called while the cards still have their controls."""
        gm, ila, rival = self.gm, self.ila, self.rival
        await gm("pack import", file=("homebrew.toml", PACK))
        await gm("encounter settings", packs="Homebrew")
        await self.build(gm, "Cutter", weapon="ZorVex", hull=7351)
        await gm("ship mod add", ship="Cutter", name="QuilLon baffle")
        await gm("crew add", ship="Cutter", name="YsoLde", seat="gunner")
        await self.build(gm, "GriMalkin", weapon="ObsiDian", hull=5813, private=True)
        await gm("ship mod add", ship="GriMalkin", name="CinnaBar coil")
        await self.build(gm, LURKER, weapon="VorPaline", hull=4969, dex=30, private=True)
        await self.build(ila, "HushLight", weapon="MarroWind", hull=3877, private=True)
        await self.build(ila, "Waywarden", weapon="PelLucid", hull=6247)
        await ila("ship mod add", ship="Waywarden", name="TamaRisk garden")
        await rival("ship create", name="Corsair", hull=900)

        await campaign.set_up(self)
        await gm("campaign join", ship=LURKER)

        await gm("encounter start", name="Trial")
        await ila("encounter add", ship="Waywarden")
        await gm("encounter add", ship="Cutter")
        await gm("encounter add", ship="GriMalkin", name="Picket", kind="minor")
        await rival("encounter add", ship="Corsair")
        await gm("gm side", ship="Corsair", side="Pirates")
        await gm("encounter add", ship=LURKER, lurking=True)
        await gm("encounter obstacle", name="Ice", dc="12", damage="1d4")
        await gm("encounter objective", name="Plot the jump", skill="astrogation", dc="15", steps=50)
        await gm("mission clock", name="Patrol", rounds=90)
        await gm("mission lose", goal="clock", target="Patrol")
        await gm("mission wave", ship="Raider", name="SkuaWing", count=2, round=90)
        await gm("mission wave", ship="Raider", name="KelpIe", side="VesperTine", clock="Patrol")
        for person, ship, seat in (
            (ila, "Waywarden", "pilot"),
            (self.rook, "Waywarden", "gunner"),
            (rival, "Corsair", "pilot"),
        ):
            await person("crew join", ship=ship, seat=seat)
            await person("crew set", rerolls=5)
        await ila("crew learn", name="Steady hand")
        assert (await self.now()).encounter.packs
        await listen()
        await gm("encounter settings", autopilot=self.random.choice(("on", "off")), deadline=24)
        # The outsiders find it in any phase.
        for _ in range(self.random.randint(1, 5)):
            await gm("encounter next")
        for secret_work in self._secret_work():
            await secret_work()
            await listen()
        await gm("encounter status")
        await gm("encounter log")
        await ila("orders")
        await self.rook("orders")
        await gm("campaign journal")
        await campaign.prepare(self, where=self.homes[self.other_gm])

    def _secret_work(self):
        gm, ila, rook = self.insiders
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
            lambda: gm("gm damage", ship="SkuaWing 1, KelpIe", amount="1"),
            lambda: gm("gm tactics", ship="Cutter", doctrine="escort", target="Picket"),
            lambda: gm("roll", dice="salvo"),
            lambda: ila("orders", mark="Cutter", won="Ram", lost="Push It", say="QuinceBell"),
            lambda: rook("orders", action="Fire all", say="TarnHelm", standing="at the deadline"),
            *campaign.secret_work(self),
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

    async def win(self):
        sides = {ship.side for ship in (await self.now()).encounter.ships.values()} - {"Allies"}
        await self.gm("gm outcome", ship=", ".join(sorted(sides)), outcome="surrendered")

    async def end(self):
        await self.gm("encounter end")
