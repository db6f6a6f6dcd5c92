"""Which options may be seen. Discord shows a command's options to anyone, under its public reply.

An option is a secret unless it is listed here, so a new command is safe before anyone has thought about it.
"""

from bot.rules.names import fold
from bot.rules.permissions import Act
from bot.ui.interaction import Request
from bot.ui.reply import Reply

_OPEN = {
    "roll": {"dice", "label", "dc", "edge", "visibility"},
    "check": {"skill", "edge", "visibility"},
    "save": {"ability", "edge", "visibility"},
    "contest": {"skill", "versus", "edge", "opponent_edge"},
    "engage": {"say"},
    "gambit": {"edge", "say"},
    "attack": {"say"},
    "action": {"say"},
    "use": {"say"},
    "crew join": {"seat"},
    "crew away": {"away"},
    "encounter start": {"name"},
    "encounter add": {"side", "count"},
    "encounter end": {"note"},
    "encounter summary": {"note", "encounter"},
    "encounter settings": {
        "gambits",
        "initiative",
        "system_effects",
        "enemy_stats",
        "autopilot",
        "pings",
        "pictures",
        "remind",
        "deadline",
        "packs",
    },
    "campaign start": {"name"},
    "campaign recap": {"note", "preview", "fights"},
    "jump": {"from", "to", "rounds", "course", "edge"},
    "ship rest": {"kind", "hull_dice"},
    "ship give": {"user"},
    "mission win": {"goal", "count", "system"},
    "mission lose": {"goal", "count", "system"},
    "mission needs": {"goals"},
    "mission drop": {"goal"},
    "mission briefing": {"text"},
    "mission clock": {"name", "rounds", "running"},
    "mission boarding": {"ground"},
    "gm add": {"user"},
    "gm transfer": {"user"},
}
_OPEN_FROM_AN_OPEN_SHIP = {
    "attack": {"weapon", "system", "on_crit", "mode", "edge", "bonus", "crew", "using"},
    "action": {"name", "system", "objective", "edge", "bonus", "stand_in", "crew"},
    "use": {"name", "crew", "weapon"},
    "gambit": {"bonus"},
    "check": {"dc", "bonus", "stand_in", "crew"},
    "save": {"dc", "bonus"},
}
"""These tell of the user's own ship, and are open where everyone may read its sheet."""
_OPEN_VALUES = {("attack", "weapon", "all"), ("action", "name", "pass"), ("gambit", "name", "pass")}
_OPEN_IF_THE_REPLY_SAYS_IT = {"ship", "target", "opponent"}
_ALSO_IF_IT_SAYS_IT = {"gambit": {"name"}}
"""A gambit may be a closed ship's own, or wait unseen for a rival's."""


async def hold_a_secret(request: Request, command: str, reply: Reply) -> bool:
    typed = dict(iter(request.interaction.namespace))
    if not (doubtful := typed.keys() - _OPEN.get(command, ())):
        return False
    doubtful -= {option for option in doubtful if (command, option, fold(str(typed[option]))) in _OPEN_VALUES}
    if names := doubtful & _OPEN_IF_THE_REPLY_SAYS_IT.union(_ALSO_IF_IT_SAYS_IT.get(command, ())):
        said = reply.text.casefold()
        doubtful -= {option for option in names if fold(typed[option]) in said}
    if not doubtful:
        return False
    is_about_own_ship = "ship" not in typed and doubtful <= _OPEN_FROM_AN_OPEN_SHIP.get(command, set())
    return not (is_about_own_ship and await flies_in_the_open(request))


async def flies_in_the_open(request: Request) -> bool:
    """The user is a player in this channel's encounter, and knows nothing that the channel may not."""
    table = await request.tables.running(request.channel)
    if table is None or table.allows(Act.SEE_ALL, request.user):
        return False
    public = table.public()
    own = [ship.id for ship in table.encounter.ships.values() if ship.aboard.includes(request.user)]
    return bool(own) and all(map(public.knows, own))
