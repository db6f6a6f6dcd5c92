"""The entries of a pack, as its file writes them."""

from typing import Annotated, Any, Literal

from pydantic import (
    Field,
)

from bot.rules.packs.parts import FireMode, Modifier, Need, Outcome, Part, Test
from bot.rules.packs.vocabulary import (
    MAX_ENTRIES,
    Aim,
    AmountText,
    Category,
    Cost,
    FeatureName,
    Group,
    Handling,
    Period,
    Recipient,
    Several,
    Tag,
    Until,
    When,
    Words,
)
from bot.rules.ships.weapons import Weapon
from bot.rules.terms import Ability, Armor, Seat, Shield, Size


class Outfit(Part):
    """What installing a feature does to a sheet, once. A sheet's figures are final, and have this in them."""

    raises: dict[Literal[Ability, "defense", "hull", "shields", "proficiency"], AmountText] = Field(
        default_factory=dict
    )
    improves: Several[Annotated[int, Field(ge=-10, le=10)]] = ()
    """Each goes to a different score, of the user's choice."""
    beyond: bool = False
    """A score's maximum rises with it."""
    armor: Armor | None = None
    shield: Shield | None = None
    installs: Several[FeatureName] = ()
    weapon: Weapon | None = None


class Definition(Part):
    says: Words = ""
    """What it does, in place of the words that are made from its keys."""
    risk: Words = ""
    remove: bool = False
    private: bool | None = None
    everyone: bool = True
    """False for a gambit, action or reaction that must be learned or installed."""
    includes: Several[FeatureName] = ()
    level: Annotated[int, Field(ge=0, le=30)] = 0
    """It comes with what includes it only from this tier of a ship, or this rank of a deployment."""
    more: Several["Definition"] = ()
    """Its further clauses, each with a moment or modifiers of its own."""
    called: FeatureName | None = None
    """A clause's own name. Without one it shares the feature's, and its uses."""
    aliases: Several[FeatureName] = ()
    counts_as: Several[Tag] = ()

    handling: Handling | None = None
    ruling: Words = ""
    category: Category | None = None
    grade: Annotated[int, Field(ge=0, le=5)] = 0
    price: Annotated[int, Field(ge=0, le=10**9)] | None = None
    """For a Small ship, before its grade."""
    priced_as: Size | None = None
    slots: Annotated[int, Field(ge=-100, le=100)] | None = None
    requires: Several[Need] = ()
    """For installing or learning it. A breach is only warned of."""
    fits: Several[Tag] = ()
    """Each copy goes on one weapon of such a category, damage type or property."""
    outfit: Outfit | None = None
    allows: dict[Category, AmountText] = Field(default_factory=dict)
    """How many feats of a category its character may learn for it."""

    modifiers: Several[Modifier] = ()
    mode: FireMode | None = None

    when: When | None = None
    watches: Group | None = None
    """It is set off by what happens to a ship of this group, which is then its target."""
    needs: Several[Need] = ()
    warns: Several[Need] = ()
    seat: Seat | None = None
    prefers: Seat | None = None
    target: Aim | None = None
    while_disabled: bool = False
    gives_away: bool = False
    most: AmountText | None = None
    """Of the ships in an area or a group."""
    optional: bool = False
    """Its crew may decline it, as they may a reaction."""
    usual: bool = False
    """It is added to each shot whose weapon the bot picks."""
    on_hit: bool = False
    """Added to a shot, it is paid for only if that lands."""
    situational: bool = False
    """Menus list it only while its needs hold."""

    cost: Cost | None = None
    uses: AmountText | None = None
    per: Period = "encounter"
    recharges: Several[Need] = ()
    """Where these hold, its uses return at a recharge."""
    spend: Annotated[dict[FeatureName, AmountText], Field(max_length=MAX_ENTRIES)] = Field(
        default_factory=dict
    )

    die: AmountText | None = None
    """The sides of a die that is rolled as it is used, which its amounts then call `n`."""
    roll: Test | None = None
    does: Several[Outcome] = ()
    success: Several[Outcome] = ()
    failure: Several[Outcome] = ()
    gives: Several[Modifier] = ()
    """When it works, these are granted as an effect of its own name."""
    to: Recipient | None = None

    rounds: Annotated[int, Field(ge=1, le=1_000)] | None = None
    """How long it lasts as an effect, this round included."""
    until: Until | None = None
    once: bool = False
    on_target: bool = False
    """As an effect, it counts only against the target that it was gained on."""
    positional: bool = False
    """As an effect, it was won by position, which the target can break."""
    stacks: bool = False
    """As an effect, it adds its `n` to that of others like it."""
    sustained: bool = False
    """As an effect, it ends when the ship that granted it releases it or goes down. That is its target."""
    upkeep: bool = False
    """A sustained effect that costs that ship a bonus action on each of its turns."""

    def fields(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in self.model_fields_set}

    def changed_by(self, later: "Definition") -> "Definition":
        """The later one's keys replace these. Words about what it used to do go with them."""
        stale = later.model_fields_set & {
            "modifiers",
            "mode",
            "roll",
            "does",
            "success",
            "failure",
            "gives",
            "rounds",
            "more",
        }
        words = ("says", "risk", "ruling", "handling") if stale else ()
        kept = {key: value for key, value in self.fields().items() if key not in words}
        return Definition.model_construct(
            **{key: value for key, value in kept.items() if key in Definition.model_fields} | later.fields()
        )


class System(Part):
    says: Words = ""
    remove: bool = False
    damaged: Definition = Definition()
    major: Definition = Definition()
    cumulative: bool = True
    """Major Damage has the effects of Damaged as well."""


class Counter(Part):
    says: Words = ""
    remove: bool = False
    start: AmountText = "0"
    max: AmountText | None = None
    resets: Period = "encounter"
    private: bool = False
    quiet: bool = False
    """Kept for a rule's own use, and never shown."""
    told: bool = True
    """Each change is a line in the log."""
    everyone: bool = True
    """False for one that is shown only on a ship with a feature that moves it."""
    of: Literal["ship", "weapon", "character"] = "ship"
    backed_by: FeatureName | None = None
    """What this one lacks is spent from that one, which in turn fills this once it is full."""
    recovers: AmountText | None = None
    """How far a recharge or a refit moves it back, where that is not all the way."""
