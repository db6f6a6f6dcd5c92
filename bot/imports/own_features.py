"""The features that a ship's file has of its own."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from bot.imports.faults import Faults, faults_in
from bot.imports.pack_checks import faults_of
from bot.imports.pack_checks.grants import telling_grants
from bot.imports.pack_draft import Draft, faulty_draft
from bot.imports.pack_file import repeats_in
from bot.imports.spelling import spelled
from bot.rules.packs.pack import Features
from bot.rules.packs.ruleset import Ruleset, core_rules
from bot.rules.refusal import Refusal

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
    # As it will be stored, so that it reads back as the same sheet.
    return Features.model_validate(own.model_dump(exclude_defaults=True)) if any(own.entries()) else None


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
