"""Packs that build on one another. These are a worker's jobs, so they take packs as they are stored."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.imports.faults import refusal_for
from bot.imports.pack_file import faults_over, finished, name_fault, parse_pack, slips_over
from bot.imports.pack_outfits import with_outfits
from bot.rules.packs.pack import Pack
from bot.rules.refusal import Refusal


class Layered(NamedTuple):
    pack: Pack
    bases: tuple[Pack, ...]
    """The packs whose features it names."""


def read_among(content: bytes, filename: str, others: Sequence[str]) -> Layered:
    """A pack that may name what is in any of the `others`, but for an earlier version of itself."""
    draft = parse_pack(content, filename)
    faults, bases = draft.sure_of(faults_over(draft.features, ())), list[Pack]()
    for other in map(Pack.model_validate_json, others):
        if not faults:
            break
        if other.name.casefold() != draft.name.casefold():
            left = draft.sure_of(faults_over(draft.features, (*bases, other)))
            if len(left) < len(faults):
                faults, bases = left, [*bases, other]
    if fault := name_fault(draft.name):
        faults["name",] = fault
    pack = with_outfits(finished(draft, slips_over(draft.features, tuple(bases)) | faults))
    # It goes back to the event loop with its revision worked out.
    _ = pack.revision
    return Layered(pack, tuple(bases))


def require_fit(stored: Sequence[str]) -> None:
    """Each pack is sound over those before it."""
    packs = tuple(map(Pack.model_validate_json, stored))
    for index, pack in enumerate(packs):
        if faults := faults_over(pack, packs[:index]):
            raise Refusal(
                f"{pack.name} does not fit there. Name a pack that it builds on before it, and one that "
                f"removes what it uses not at all.\n{refusal_for(faults)}"
            )


def which_fit(stacks: Sequence[Sequence[str]]) -> list[bool]:
    def fits(stack: Sequence[str]) -> bool:
        try:
            require_fit(stack)
        except Refusal:
            return False
        return True

    return list(map(fits, stacks))
