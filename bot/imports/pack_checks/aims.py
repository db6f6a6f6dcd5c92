"""Rules that would fall on the wrong ship, or that ask about a target where there is none."""

from bot.imports.faults import Place
from bot.imports.pack_checks.misfits import has_target
from bot.imports.pack_checks.names import Found
from bot.rules.names import key_of
from bot.rules.packs.feature import Feature
from bot.rules.packs.parts import Modifier, Need, Outcome, Test
from bot.rules.packs.ruleset import Ruleset
from bot.rules.packs.vocabulary import Procedure

_DONE_TO_A_TARGET: tuple[Procedure, ...] = (
    "probe",
    "board",
    "seize crosshairs",
    "break position",
    "draw mark",
)
_DONE_TO_A_SHIP: tuple[Procedure, ...] = (
    "lose crosshairs",
    "offer escape",
    "hide",
    "reveal",
    "regain action",
    "gain initiative",
)
_OF_A_TARGET = ("crosshairs", "marked", "ally marked")
_IN_SIGHT = ("enemy", "enemies", "markers")
_OPPONENTS = (*_IN_SIGHT, "everyone", "area")
_WHO = 'say who gets it: to = "target" or to = "self"'
_SAVED = "this happens only if the target makes its save. For when it does not, write failure"


def misaimed(feature: Feature, ruleset: Ruleset) -> Found:
    by_target = bool(feature.roll and feature.roll.target_save)
    if _harms_only_if_saved(feature.roll, feature.success, ruleset) and not (
        feature.failure or feature.gives
    ):
        yield ("success",), _SAVED
    # Where something else is sent to the opponent, a harm to the ship itself is the price of that.
    is_for_opponent = (feature.target in _OPPONENTS or _is_harmful_gambit(feature, ruleset)) and not (
        by_target or feature.to or any(each.to not in (None, "self") for each in feature.outcomes)
    )
    if is_for_opponent and _hinders(feature.given):
        yield ("gives",), _WHO
    for field in ("does", "success", "failure"):
        reaches_other = feature.recipient == "target" or (by_target and field != "does")
        yield from _outcomes(
            (field,),
            getattr(feature, field),
            feature,
            ruleset,
            reaches_other=reaches_other,
            is_for_opponent=is_for_opponent and field != "failure",
        )


def _outcomes(
    at: Place,
    outcomes: tuple[Outcome, ...],
    feature: Feature,
    ruleset: Ruleset,
    *,
    reaches_other: bool,
    is_for_opponent: bool,
) -> Found:
    """With `reaches_other`, what names no recipient is not the ship's own, though a procedure still is.

    With `is_for_opponent`, it is what comes of aiming at one, and yet no recipient has been named.
    """
    for index, outcome in enumerate(outcomes):
        place = (*at, index)
        yield from needs_without_a_target((*place, "needs"), outcome.needs, feature)
        if outcome.add and outcome.becomes:
            yield place, "with becomes, add does nothing. Keep one"
        if _harms_only_if_saved(outcome.roll, outcome.success, ruleset) and not outcome.failure:
            yield (*place, "success"), _SAVED
        if outcome.do == "progress" and feature.target != "objective":
            remedy = (
                'Add target = "objective" to the feature'
                if feature.timing == "chosen" and feature.kind != "gambit"
                else 'Only an action with target = "objective" has one'
            )
            yield place, f"there is no objective to work at. {remedy}"
        if outcome.do == "reveal" and (feature.target if outcome.to == "target" else outcome.to) in _IN_SIGHT:
            yield place, 'a hidden opponent is in no group, and is no target. To find one, write do = "sweep"'
        if not outcome.to:
            if outcome.do in _DONE_TO_A_TARGET and not has_target(feature):
                yield place, f"this has no target. {_add_a_target(feature)}"
            elif reaches_other and outcome.do in _DONE_TO_A_SHIP:
                yield place, 'say which ship does it: to = "target", a group or "self"'
            elif is_for_opponent and not reaches_other and _harms(outcome, ruleset):
                yield place, _WHO
        by_target = bool(outcome.roll and outcome.roll.target_save)
        for field in ("one_of", "then", "success", "failure"):
            yield from _outcomes(
                (*place, field),
                getattr(outcome, field),
                feature,
                ruleset,
                reaches_other=outcome.to != "self" if outcome.to else reaches_other or by_target,
                is_for_opponent=is_for_opponent and not outcome.to and field != "failure",
            )


def needs_without_a_target(at: Place, needs: tuple[Need, ...], feature: Feature) -> Found:
    for index, need in enumerate(needs):
        figures = need.condition.figures
        if any(each.of_target or each.key in _OF_A_TARGET for each in figures) and not has_target(feature):
            yield (*at, index), f"this asks about a target, and there is none. {_add_a_target(feature)}"


def _add_a_target(feature: Feature) -> str:
    return f'Add target = "{"enemy" if feature.timing == "chosen" else "enemies"}" to the feature'


def _harms_only_if_saved(roll: Test | None, success: tuple[Outcome, ...], ruleset: Ruleset) -> bool:
    on_them = (each for each in success if each.to in (None, "target"))
    return bool(roll and roll.target_save) and any(each.damage or _harms(each, ruleset) for each in on_them)


def _is_harmful_gambit(feature: Feature, ruleset: Ruleset) -> bool:
    """Most gambits are for the ship's own good, and may have a price. This one would be all price."""
    harms = [_harms(each, ruleset) for each in (*feature.does, *feature.success)]
    return feature.kind == "gambit" and all(harms) and (not feature.gives or _hinders(feature.given))


def _harms(outcome: Outcome, ruleset: Ruleset) -> bool:
    effect = ruleset.grantable.get(key_of(outcome.grant or ""))
    return bool(
        outcome.worsen or outcome.do in ("lose crosshairs", "reveal") or (effect and _hinders(effect))
    )


def _hinders(effect: Feature) -> bool:
    """All that it does is plainly to its holder's loss."""

    def is_a_loss(modifier: Modifier) -> bool:
        amount = modifier.constant or 0
        if modifier.against:
            return modifier.edge == "advantage" or amount > 0
        return modifier.edge == "disadvantage" or amount < 0 or modifier.ban or modifier.fails

    harms = [(each.damage or each.worsen) is not None and each.to in (None, "self") for each in effect.does]
    losses = [*map(is_a_loss, effect.modifiers), *harms]
    return bool(losses) and all(losses) and not effect.on_target
