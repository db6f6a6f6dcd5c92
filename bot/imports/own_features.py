"""The features that a ship's file has of its own."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import ValidationError

from bot.imports.faults import Faults, fault_line, faults_in
from bot.imports.pack_checks import faults_of
from bot.imports.pack_checks.grants import telling_grants
from bot.imports.pack_checks.slips import slips_of
from bot.imports.pack_draft import Draft, faulty_draft
from bot.imports.pack_file import repeats_in
from bot.imports.pack_outfits import with_outfits
from bot.imports.spelling import spelled
from bot.rules.names import key_of
from bot.rules.outfitting.fitted import at_rest
from bot.rules.packs.pack import Features
from bot.rules.packs.ruleset import Ruleset, core_rules, ruleset_of
from bot.rules.refusal import Refusal
from bot.rules.ships.sheet import Raise, Sheet

MAX_OWN_FEATURES = 40
MAX_OWN_LENGTH = 20_000


def read_own_features(
    fields: Mapping[str, object], kinds: dict[str, Any], packs: tuple[Features, ...], faults: Faults
) -> Features | None:
    """As much of them as can be read, so that their faults of every sort join the rest of the file's."""
    misread = {place[1:]: problem for place, problem in faults.items() if place[:1] == ("features",)}
    try:
        draft = Draft("", Features.model_validate(kinds, strict=True), {})
    except ValidationError as error:
        misread = faults_in(error) | misread
    if misread:
        written = next((value for key, value in fields.items() if spelled(key, ["features"])), None)
        draft = faulty_draft(written if isinstance(written, Mapping) else {}, kinds, misread)
    own = draft.features
    _require_few(own)
    found = faults_of(own, Ruleset("off", packs).with_own(own), core_rules(), of_a_ship=True)
    found = misread | repeats_in(own) | draft.sure_of(found)
    # Not over the table's packs: the ship can be taken to a table without them.
    found = found or telling_grants(own, core_rules())
    faults |= {("features", *place): problem for place, problem in found.items()}
    return _as_stored(own) if any(own.entries()) else None


def with_own_outfits(sheet: Sheet) -> Sheet:
    """A derived Hull or shields gains its own modifications' bonuses, and a stated one has them in it.

    They are kept as outfits, which no file adds, so an export does not gain them a second time.
    """
    if (written := sheet.features) is None:
        return sheet
    own, at = _as_stored(with_outfits(written)), at_rest(sheet, ())
    _require_few(own)
    raised = (
        Raise(by=key_of(name), figures={key: at.number(amount) for key, amount in each.outfit.raises.items()})
        for name, each in own.modification.items()
        if each.outfit and not written.modification[name].outfit
    )
    return sheet.revised(features=own, raised=tuple(raised))


def own_slips(sheet: Sheet, packs: tuple[Features, ...]) -> Iterator[str]:
    """Reported and not refused: nothing tells a new file from the export of a ship that has one already."""
    if (own := sheet.features) is None:
        return
    table = ruleset_of("off", packs)
    slips = slips_of(own, table.with_own(own), table)
    for kind, name, _ in own.entries():
        if key_of(name) in table.names(kind, chosen=True):
            slips = {place: problem for place, problem in slips.items() if place[:2] != (kind, name)}
            slips[kind, name] = "a pack here has one of that name, which counts instead. Give it another"
    yield from (f"⚠️ {fault_line(('features', *place), problem)}" for place, problem in slips.items())
    for name, each in own.modification.items():
        if each.outfit:
            yield f"The sheet's figures, as shown, are taken to include what {name} does to them."


def _as_stored(own: Features) -> Features:
    """So that it reads back as the same sheet."""
    return Features.model_validate(own.model_dump(exclude_defaults=True))


def _require_few(own: Features) -> None:
    if (count := len(list(own.entries()))) > MAX_OWN_FEATURES:
        raise Refusal(
            f"This ship has {count} features of its own, and the most is {MAX_OWN_FEATURES}. Put the "
            "rest in a pack."
        )
    if len(own.stored) > MAX_OWN_LENGTH:
        raise Refusal(
            f"This ship's own features come to {len(own.stored):,} characters, and the most is "
            f"{MAX_OWN_LENGTH:,}. Put some in a pack."
        )
