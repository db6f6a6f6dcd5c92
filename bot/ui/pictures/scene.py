"""What a tactical picture shows, and the same in words."""

from dataclasses import dataclass
from typing import Literal

from bot.rules.text import counted, listed
from bot.ui.pictures.alt import alt_text

DAMAGE = {1: "Damaged", 2: "Major Damage"}


@dataclass(frozen=True)
class Token:
    """One participant, as the reader may know it. Hull and shields run from 0 to 1."""

    id: int
    name: str
    side: str | None
    kind: Literal["full", "minor", "target", "obstacle"]
    size: str = "medium"
    hull: float = 1
    hull_text: str = ""
    shields: float | None = None
    shields_text: str = ""
    systems: tuple[tuple[str, int], ...] = ()
    status: str = ""
    marks: int | None = None
    crosshairs_on: tuple[int, ...] = ()
    acting: bool = False

    @property
    def out(self) -> bool:
        return self.status not in ("", "hidden", "arriving")

    @property
    def standing(self) -> str:
        """Such as 'minor ship, hidden'; nothing for a full ship that waits its turn."""
        kind = {"minor": "minor ship", "target": "mission target"}.get(self.kind)
        return ", ".join(filter(None, (kind, self.status, "acting" if self.acting else "")))


@dataclass(frozen=True)
class Aim:
    """A mark or Crosshairs. Where a ship has both on one target, the Crosshairs stand for both."""

    target: Token
    crosshairs: bool


@dataclass(frozen=True)
class Scene:
    title: str
    tokens: tuple[Token, ...]

    def sides(self) -> dict[str | None, list[Token]]:
        """In order of appearance, with the obstacles last."""
        sides: dict[str | None, list[Token]] = {}
        for token in sorted(self.tokens, key=lambda token: token.side is None):
            sides.setdefault(token.side, []).append(token)
        return sides

    def aims(self, token: Token) -> list[Aim]:
        """An aim at something outside the scene is left out: the reader may not know of it."""
        return [
            Aim(other, other.id in token.crosshairs_on)
            for other in self.tokens
            if other.id != token.id and other.id in (token.marks, *token.crosshairs_on)
        ]


def describe(scene: Scene) -> str:
    ships = sum(token.kind != "obstacle" for token in scene.tokens)
    tokens = [token for side in scene.sides().values() for token in side]
    return alt_text(
        f"{scene.title}. Tactical picture of {counted(ships, 'ship')}.",
        [_in_full(scene, token) for token in tokens],
        [f"{token.name}: {token.status or token.hull_text}." for token in tokens],
    )


def _in_full(scene: Scene, token: Token) -> str:
    aims = scene.aims(token)
    held = listed(aim.target.name for aim in aims if aim.crosshairs)
    facts = (
        token.standing,
        token.hull_text,
        token.shields_text,
        *(f"{system} {DAMAGE[steps]}" for system, steps in token.systems),
        *(f"marks {aim.target.name}" for aim in aims if aim.target.id == token.marks),
        held and f"has Crosshairs on {held}",
    )
    return f"{token.name} ({token.side or 'obstacle'}): {'; '.join(filter(None, facts))}."
