"""Random packs. They share a few names, so that a change of pack changes or removes what ships hold."""

import json
from typing import get_args

from bot.imports.pack_file import faults_over, parse_pack, slips_over
from bot.rules.packs.tags import D20_ROLLS, DAMAGE, KINDS, PERMISSIONS
from bot.rules.packs.vocabulary import Cost, Group, Interrupt, Period, Procedure, Trigger
from bot.rules.terms import Edge, Seat

NAMES = {
    "gambit": ("Loop", "Ready Fire", "Push It"),
    "action": ("Vent", "*_{0}_* @here", "Patch"),
    "reaction": ("Jink", "Brace", "Riposte"),
    "rule": ("Static", "Momentum"),
    "modification": ("Cloak", "Spikes"),
    "feat": ("Ace", "Lucky"),
    "property": ("searing", "keen"),
    "effect": ("Burning", "Dazed", "Forfeit"),
}
LEARNED = (*NAMES["feat"], *NAMES["reaction"], "Vent")
INSTALLED = (*NAMES["modification"], *NAMES["reaction"], "Loop")
SYSTEMS = ("reactor", "propulsion", "coolant")

_COUNTERS = ("Heat", "Power")
_NUMBERS = (1, 2, -3, 0, "tier", "heat", "target.size - size", "n", "hull lost / 2", "9 / shots fired")
_DICE = (*_NUMBERS, "1d6", "2d4 + con", "-1d4", "(tier)d6", "weapon die", "amount", "hull die")
_CONDITIONS = (
    *("crosshairs", "not burning", "heat >= 1", "crew = 1", "target.below half", "shields up or hidden"),
    *("pilot", "ace", "not ordnance", "round > 1", "target.dazed"),
)
_AIMS = ("enemy", "ally", "system", "objective", *get_args(Group))


class _Draw:
    def __init__(self, rng):
        self.rng, self.one = rng, rng.choice

    def sometimes(self, chance, **choices):
        return {key: self.one(values) for key, values in choices.items() if self.rng.random() < chance}

    def modifier(self):
        one, side = self.one, self.one(("on", "on", "against"))
        rolls = one((*D20_ROLLS[:7] * 4, *D20_ROLLS))
        return one(
            (
                {side: rolls, "edge": one(get_args(Edge))},
                {side: one((rolls, "damage")), "bonus": one(_DICE)},
                {"on": "defense", "bonus": one(("1d6", 4, "proficiency"))},
                {"on": one(("shots", "save dc", "magazine", "regeneration")), "bonus": one(_NUMBERS)},
                {"on": one(("defense", "ram damage", "shots")), "becomes": one(_DICE)},
                {"against": one(DAMAGE[:4]), one(("resist", "ban")): True},
                {"on": one((*PERMISSIONS, *KINDS)), "ban": True, "needs": one(_CONDITIONS)},
                {"on": one((*KINDS, "Patch", "Loop")), "cost": one(get_args(Cost))},
                {"on": one(("attack roll", "save", "contest")), "fails": True, "needs": one(_CONDITIONS)},
            )
        ) | self.sometimes(0.2, needs=_CONDITIONS)

    def aura(self):
        return self.modifier() | self.sometimes(0.25, to=get_args(Group))

    def roll(self):
        dc = self.one((5, 12, "8 + target.speed", "10 + heat"))
        return self.one(
            (
                {"check": self.one(("scan", "speed", "con")), "dc": dc},
                {"check": "ram", "versus": self.one(("maneuvering", "passive scan"))},
                {"save": "speed", "dc": dc},
                {"target_save": "con", "dc": dc},
                {"dice": "1d6", "dc": 4},
            )
        )

    def outcome(self, depth=1):
        one, to = self.one, self.one(("self", "target", "target", *get_args(Group)))
        if depth < 3 and self.rng.random() < 0.15:
            first, second = self.outcome(depth + 1), self.outcome(depth + 1)
            return one(
                ({"one_of": [first, second]}, {"roll": self.roll(), "success": first, "failure": second})
            )
        return one(
            (
                {"damage": one(_DICE), "to": to} | self.sometimes(0.2, what=("hull", "shields")),
                {"mend": one(_DICE), "what": one(("hull", "shields", "temporary shields"))},
                {"grant": one(NAMES["effect"])} | self.sometimes(0.1, to=("weapon",)),
                {"end": one(NAMES["effect"])},
                {one(("worsen", "repair")): one((*SYSTEMS, "random"))},
                {"counter": one(_COUNTERS), one(("add", "becomes")): one(_DICE)},
                {"do": one(get_args(Procedure))},
                {"say": "{ship} and {target} and {weapon}"},
            )
        ) | self.sometimes(0.2, to=(to,), needs=_CONDITIONS)

    def feature(self, kind):
        is_chosen = kind in ("gambit", "action")
        if not is_chosen and kind != "reaction" and self.rng.random() < 0.4:
            lasting = self.sometimes(0.3, rounds=(1, 2), once=(True,)) if kind == "effect" else {}
            return {"modifiers": [self.modifier(), self.aura()]} | lasting
        feature = self.sometimes(
            0.15, needs=_CONDITIONS, seat=get_args(Seat), cost=get_args(Cost), uses=(1, 2)
        )
        feature |= self.sometimes(0.1, per=get_args(Period), spend=({"Power": 1},), while_disabled=(True,))
        feature |= self.sometimes(0.2, everyone=(False,), private=(True, False))
        feature |= self.sometimes(0.5 if is_chosen else 0.15, target=_AIMS if is_chosen else get_args(Group))
        if not is_chosen:
            interrupts = get_args(Interrupt) * (4 if kind == "reaction" else 0)
            feature["when"] = self.one((*get_args(Trigger), *interrupts, "chosen", "on a shot", "on a shot"))
            if self.rng.random() < 0.25:
                feature |= {"watches": self.one(get_args(Group)), "to": self.one(("self", "target"))}
        if self.rng.random() < 0.5:
            feature["gives"] = [self.modifier(), self.modifier()]
            feature |= self.sometimes(
                0.3, rounds=(1, 2), once=(True,), until=("next turn",), on_target=(True,)
            )
        if self.rng.random() < 0.4:
            return feature | {"roll": self.roll(), "success": self.outcome(), "failure": self.outcome()}
        return feature | {"does": self.outcome()}

    def entry(self, kind):
        if kind == "system":
            return {"damaged": {"modifiers": self.modifier()}, "major": self.feature("rule")}
        if kind == "counter":
            return {"start": self.one((0, 2, "tier")), "resets": self.one(get_args(Period))} | self.sometimes(
                0.4, max=(3, "crew"), private=(True,)
            )
        return self.feature(kind)


def _faults(file):
    features = parse_pack(file, "Random.json").features
    return faults_over(features, ()) | slips_over(features, ())


def random_pack(rng):
    """As a file. What the reader finds fault with is drawn again."""
    draw, names = _Draw(rng), NAMES | {"system": SYSTEMS, "counter": _COUNTERS}
    pack = {kind: {name: draw.entry(kind) for name in each} for kind, each in names.items()}
    for kind, name in rng.sample([("gambit", "Ram"), ("system", "shields"), ("action", "Hide")], 1):
        pack[kind][name] = {"remove": True}
    while faults := _faults(file := json.dumps(pack).encode()):
        if () in faults:
            # The whole is too heavy, and no one feature is to blame.
            return random_pack(rng)
        for kind, name in dict.fromkeys(place[:2] for place in faults):
            pack[kind][name] = draw.entry(kind)
    return file
