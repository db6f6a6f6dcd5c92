"""Who may do what. Every check of a person's rights comes to this table, which the manual prints."""

from collections.abc import Set
from enum import Enum
from typing import Literal

from bot.rules.refusal import Refusal

Role = Literal["player", "crew", "owner", "gm", "manager"]
"""What someone is to the thing at hand: a character's own player, seated aboard a ship, the owner of a ship
or of anything else that a server keeps, a GM of the encounter or campaign, or a member who can manage the
channel (for a pack, the server)."""
Roles = Set[Role]

_GM_ONLY = "Only the GM can do that. Ask them, or have them share the role with /gm add."


class Act(Enum):
    """Each row has its words in the manual, the roles that may, and the refusal for anyone else."""

    RUN = (
        "Run an encounter: its scene, its table rules, **Next**, **Undo**, its end, and `/gm`",
        ("gm",),
        _GM_ONLY,
    )
    SEE_ALL = (
        "Know all of an encounter: its lurkers, secret steps and sealed rolls",
        ("gm",),
        _GM_ONLY,
    )
    REROLL = (
        "Reroll any d20 of an encounter, with none of a character's rerolls",
        ("gm",),
        "In an encounter the GM rerolls plain dice. A crewmember's own rerolls serve for /check.",
    )
    APPOINT = (
        "Choose an encounter's GMs",
        ("gm", "manager"),
        "Only the GM, or a member who can manage this channel, can choose its GM.",
    )
    FOLLOW = (
        "Start the channel's next encounter within an hour of an end, or let someone else",
        ("gm", "manager"),
        "That is for the last encounter's GM to answer, or a member who can manage this channel.",
    )
    REINFORCE = (
        "Add a ship once the fight has begun, or let a player",
        ("gm",),
        "That is for the GM to answer.",
    )
    FIELD = (
        "Bring a saved ship itself to a fight, and not a copy",
        ("crew", "owner"),
        "Only its owner can bring {ship} itself, or one of its crew who is not the GM here.",
    )
    WITHDRAW = (
        "Take a ship out of an encounter that has not begun",
        ("owner", "gm"),
        "Only its owner or the GM can withdraw {ship}. To give up your seat, use /crew leave.",
    )
    ACT = (
        "Act and roll for a ship, or rest it",
        ("crew", "owner", "gm"),
        "Only its crew and the GM act for {ship}. {remedy}",
    )
    ORDER = (
        "Give a ship orders ahead of time, which nobody else can see or change",
        ("crew", "owner"),
        "Orders are for a ship in this fight that you crew or own. Take a seat with /crew join.",
    )
    READ = (
        "Read the sheet of a ship that is private, or fielded against others",
        ("crew", "owner", "gm"),
        "{ship} is private. Its owner can change that with /ship edit.",
    )
    EDIT = (
        "Edit a ship for one encounter, or a campaign's between fights",
        ("owner", "gm"),
        "Only its owner can edit {ship}, or the GM where it fights. Ask them.",
    )
    KEEP = (
        "Edit, delete or give a saved ship, bring it to a campaign, make it private, or share it then",
        ("owner",),
        "Only its owner can {verb} {ship}. {remedy}",
    )
    SIT = (
        "Take a seat without asking",
        ("crew", "owner", "gm"),
        "Ask for a seat aboard {ship} with /crew join.",
    )
    ADMIT = (
        "Let a newcomer take a seat",
        ("owner", "gm"),
        "That is for the ship's owner to answer, or the GM where it fights.",
    )
    UNSEAT = (
        "Put a player's character ashore, or mark them away",
        ("player", "owner", "gm"),
        "That is for {member}'s player, {ship}'s owner or the GM to do.",
    )
    PLAY = (
        "Spend the action of a player's character who is not away",
        ("player", "gm"),
        "That is for {member}'s player to do, or the GM. If they are absent, ask the GM to name them in "
        "/crew away.",
    )
    AMEND = (
        "Change a player's character",
        ("player", "gm"),
        "That is for {member}'s player to do, or the GM where they fight.",
    )
    RUN_CAMPAIGN = (
        "Run a campaign: its table rules, counters, secrets, newcomers, undo, export and deletion",
        ("gm",),
        "Only a GM of {campaign} can do that. Ask them, or have them share the role with /gm add.",
    )
    KEEP_CAMPAIGN = (
        "Choose a campaign's GMs, lend its channel to another GM, or take a channel or a thread out of it",
        ("gm", "manager"),
        "Only a GM of {campaign} can do that, or a member who can manage this channel.",
    )
    DISMISS = (
        "Take a ship out of a campaign",
        ("owner", "gm"),
        "Only its owner or the GM can take {ship} out of the campaign.",
    )
    PAY = (
        "Pay for a ship's refit, fitting or jump from a campaign's counters",
        ("crew", "owner", "gm"),
        "That is for {ship}'s crew or the GM to pay.",
    )
    SALVAGE = (
        "Keep or give away a scenario's ship or a copy, from the channel's last fight",
        ("crew", "gm"),
        "Only its crew or the GM can keep that ship.",
    )
    RECEIVE = (
        "Accept a ship or the role of a campaign's GM, or the undo of a decision that was theirs",
        ("player",),
        "That is for whoever is asked to answer.",
    )
    READ_PACK = (
        "Export, choose or see all of a pack that has private features",
        ("owner",),
        "{pack} has private features, so only its owner can export it or bring it to a table.",
    )
    REMOVE_PACK = (
        "Remove a pack",
        ("owner", "manager"),
        "Only its owner can remove {pack}, or a member who can manage this server.",
    )

    def __init__(self, words: str, roles: tuple[Role, ...], refusal: str) -> None:
        self.words, self.roles, self.refusal = words, frozenset(roles), refusal

    def allows(self, roles: Roles) -> bool:
        return not self.roles.isdisjoint(roles)

    def require(self, roles: Roles, **names: str) -> None:
        """`names` fill in the refusal."""
        if not self.allows(roles):
            raise Refusal(self.refusal.format(**names).strip())
