"""Deployments that a ship's own items hold. A deployed character is another actor, in a file of their own."""

from typing import get_args

from bot.imports.foundry.document import Document
from bot.imports.foundry.report import Report
from bot.rules.names import fold
from bot.rules.outfitting.deployments import TOP_RANK, every_deployment, is_taught_by, ranked, total_rank
from bot.rules.packs.feature import Feature
from bot.rules.packs.ruleset import Ruleset
from bot.rules.ships.crew import MAX_LEARNED, Character
from bot.rules.ships.sheet import Sheet
from bot.rules.terms import Seat


def _deployment(item: Document, ruleset: Ruleset) -> Feature | None:
    if item["type"].word != "deployment" and not item["flags.sw5e.legacyDeployment"]:
        return None
    return next(
        (each for name, each in every_deployment(ruleset).items() if fold(name) == fold(item.name)), None
    )


def _feat(item: Document, ruleset: Ruleset) -> Feature | None:
    feat = (
        ruleset.named(item.name, for_ship=False) if item["system.type.value"].word == "deployment" else None
    )
    return feat if feat and feat.kind == "feat" and feat.category != "deployment" else None


def is_training(item: Document, ruleset: Ruleset) -> bool:
    return bool(_deployment(item, ruleset) or _feat(item, ruleset))


def _seat(deployment: Feature) -> Seat:
    """A mechanic has no seat of that name."""
    seats: tuple[Seat, ...] = get_args(Seat)
    return next((seat for seat in seats if seat in deployment.key.split()), "engineer")


def with_training(sheet: Sheet, items: list[Document], ruleset: Ruleset, report: Report) -> Sheet:
    """Each deployment goes to the default crew's first in its seat or, where it has none, to the pilot."""
    crew = sheet.complement
    learned: dict[str, dict[str, str]] = {member.name: {} for member in crew}
    holders: list[tuple[Feature, Character]] = []
    for item in items:
        if deployment := _deployment(item, ruleset):
            rank = (item["system.rank"] or item["flags.sw5e.legacyDeployment.rank"]).whole
            member = next((each for each in crew if each.seat == _seat(deployment)), crew[0])
            learned[member.name][deployment.id] = ranked(deployment, min(TOP_RANK, max(1, rank)))
            holders.append((deployment, member))
    for item in items:
        if feat := _feat(item, ruleset):
            member = next((member for each, member in holders if is_taught_by(each, feat)), crew[0])
            held = (ruleset.of_character(tuple(each.values())).named for each in learned.values())
            if len(learned[member.name]) == MAX_LEARNED:
                report.add(f"Left out, past {MAX_LEARNED} feats", feat.name)
            elif not any(feat.key in named for named in held):
                learned[member.name][feat.id] = feat.name
    if not any(learned.values()):
        return sheet
    report.add("Given to the default crew", *(name for each in learned.values() for name in each.values()))
    trained = []
    for member in crew:
        names = tuple(learned[member.name].values())
        trained.append(
            member.model_copy(update={"features": names, "rank": total_rank(names, ruleset) or member.rank})
        )
    return sheet.revised(crew=tuple(trained))
