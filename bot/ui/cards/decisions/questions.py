"""The cards of the questions that play stops for."""

from bot.rules.combat.attacks import Critical
from bot.rules.packs.wording import gain_words
from bot.rules.round.actions import LEAVE, STAY, Action
from bot.rules.round.questions import React
from bot.rules.terms import MAJOR_DAMAGE, SYSTEM_STATES
from bot.rules.text import escape, sentence
from bot.rules.visibility.view import Asked
from bot.ui.cards import ships
from bot.ui.cards.decisions.card import Card
from bot.ui.reply import Entry


def critical(card: Card, question: Asked) -> None:
    ship, target = card.view.sighting(question.ship), card.view.sighting(question.about)
    card.title = "Critical hit"
    card.lines = [
        f"{escape(ship.name)}'s gunner chooses: roll the damage dice twice, or deal normal damage and "
        f"damage one of {escape(target.name)}'s systems.",
        ships.brief(target),
    ]
    entries = [
        Entry(system, card.play(Critical(ship.id, system)), f"Leaves it at {SYSTEM_STATES[level + 1]}")
        for system in target.all_systems
        if (level := target.systems.get(system, 0)) < MAJOR_DAMAGE
    ]
    card.menu("system", "Damage a system", entries, ship.id)
    card.button("Extra dice", Critical(ship.id), "danger")


def way_out(card: Card, question: Asked) -> None:
    ship, about = card.view.sighting(question.ship), question.about
    card.title = "A way out"
    past = "" if about == ship.id else f" past {escape(card.view.name(about))}"
    card.lines = [
        f"{escape(ship.name)} has a clear run{past}. It can leave the "
        "encounter now, at no cost. If it stays, the attempt ends."
    ]
    card.button(LEAVE, Action(ship.id, LEAVE), "success")
    card.button(STAY, Action(ship.id, STAY))


def reaction(card: Card, question: Asked) -> None:
    view, ship, name = card.view, question.ship, question.feature
    card.title = "A reaction"
    card.lines = [f"{escape(view.name(ship))} can react{f' with **{escape(name)}**' if name else ''}."]
    ruleset = view.ruleset(ship)
    if feature := next((each for each in ruleset.clauses if each.name == name and each.is_optional), None):
        card.lines.append(escape(sentence(gain_words(feature, ruleset))) + ".")
    card.button("React", React(ship), "primary")
    card.button("Hold", React(ship, use=False))
