"""Who may act for a ship, when, and whose action it spends."""

from bot.rules.encounter import Actor, Encounter, Phase
from bot.rules.permissions import Act, Role
from bot.rules.refusal import Refusal
from bot.rules.ships.crew import Crewmember
from bot.rules.ships.ship import ALLIES, IN_THE_FIGHT, Ship

# Asked of every move that is planned, most of which are the autopilot's.
_GM_ACTS = Act.ACT.allows({"gm"})
_QUESTIONS = {
    "critical": "its critical hit (/attack on_crit)",
    "escape": "whether to escape (/action)",
    "reaction": "whether to react (on the card)",
}
_NOW: dict[Phase, str] = {
    "declare": "ships are marking their targets. Use /engage",
    "tactical": "pilots are choosing gambits. Use /gambit, or Pass",
    "turns": "ships are taking their turns. Use /attack or /action on yours",
}


def roles_of(actor: Actor, ship: Ship | None = None, member: Crewmember | None = None) -> set[Role]:
    """In an encounter, and towards one of its ships or crewmembers."""
    roles = ship.aboard.roles(actor.user) if ship else set()
    if actor.gm:
        roles.add("gm")
    if member and member.user is not None and member.user == actor.user:
        roles.add("player")
    return roles


def require_gm(actor: Actor) -> None:
    Act.RUN.require(roles_of(actor))


def own_ship(encounter: Encounter, id_: int, actor: Actor) -> Ship:
    if id_ in encounter.lurkers and actor.gm:
        name = encounter.lurkers[id_].name
        raise Refusal(f"{name} is lurking, and makes no moves. Bring it in first, with /gm reveal.")
    ship = encounter.ship(id_)
    if not (actor.gm and _GM_ACTS) and not Act.ACT.allows(roles := roles_of(actor, ship)):
        seated = next((own for own in encounter.ships.values() if own.aboard.includes(actor.user)), None)
        remedy = f"You act for {seated.name}." if seated else "Take a seat on your side with /crew join."
        Act.ACT.require(roles, ship=ship.name, remedy=remedy)
    return ship


def player_sides(encounter: Encounter) -> set[str]:
    """A GM's seat makes no side the players'. With none aboard, those watching are with the Allies."""
    return {ship.side for ship in encounter.ships.values() if ship.aboard.has_player_besides_gms} or {ALLIES}


def sides_of(encounter: Encounter, user: int | None) -> set[str]:
    return {ship.side for ship in encounter.ships.values() if ship.aboard.includes(user)}


def require_play(encounter: Encounter) -> None:
    """The round is running, and no question holds it up."""
    if encounter.phase == "between":
        raise Refusal("That needs a fight, and none is running here. The GM opens one with /encounter start.")
    if encounter.phase == "setup":
        raise Refusal("The encounter has not begun. The GM presses Begin, or uses /encounter next.")
    if encounter.choices:
        choice = encounter.choices[0]
        question = _QUESTIONS[choice.kind]
        raise Refusal(f"Play is waiting for {encounter.ships[choice.ship].name} to decide {question}.")
    if encounter.paused:
        raise Refusal("Play is paused. The GM plays on with /encounter next, or ends it with /encounter end.")


def require_phase(encounter: Encounter, *phases: Phase) -> None:
    require_play(encounter)
    if encounter.phase not in phases:
        raise Refusal(f"Not now: {_NOW[encounter.phase]}.")


def require_in_round(encounter: Encounter, ship: Ship) -> None:
    if ship.can_limp:
        raise Refusal(f"{ship.name} is disabled. Its crew can Patch it on its turn.")
    if ship.status not in IN_THE_FIGHT:
        raise Refusal(f"{ship.name} is {ship.status}. The GM can bring it back with /gm outcome.")
    if ship.kind == "target":
        raise Refusal(f"{ship.name} is a mission target, which makes no moves.")
    if ship.id not in encounter.order:
        raise Refusal(f"{ship.name} joins the fight at the start of the next round.")


def require_turn(encounter: Encounter, ship: Ship) -> None:
    require_phase(encounter, "turns")
    if encounter.turn != ship.id:
        require_in_round(encounter, ship)
        acting = encounter.ship(encounter.turn or ship.id)
        wait = "has had its turn this round" if ship.this_round.had_turn else "must wait for its own"
        raise Refusal(f"It is {acting.name}'s turn. {ship.name} {wait}.")


def may_play(actor: Actor, member: Crewmember) -> bool:
    return not member.is_played or Act.PLAY.allows(roles_of(actor, member=member))


def require_may_play(actor: Actor, member: Crewmember) -> Crewmember:
    if member.is_played:
        Act.PLAY.require(roles_of(actor, member=member), member=member.name)
    return member


def member_at(ship: Ship, place: str) -> Crewmember:
    for member in ship.crew:
        if member.place == place:
            return member
    raise Refusal(f"That crewmember is no longer aboard {ship.name}. Choose another.")


def own_member(ship: Ship, actor: Actor) -> Crewmember | None:
    return next(
        (member for member in ship.crew if member.user is not None and member.user == actor.user), None
    )
