"""A server's packs, and what one holds."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, get_args

from bot.rules.names import key_of
from bot.rules.outfitting.prices import small_price
from bot.rules.packs.feature import Feature
from bot.rules.packs.pack import CORE, Features, Pack
from bot.rules.packs.ruleset import Ruleset
from bot.rules.packs.vocabulary import Category, Handling
from bot.rules.text import counted, escape, listed
from bot.store.packs import Chosen
from bot.tables.packs.keeping import ImportedPack, Removed
from bot.tables.packs.lookup import FoundPack
from bot.tables.packs.secrets import secrets_of
from bot.ui.cards.ships import joined
from bot.ui.pages import PAGE, fit, fit_or_attach
from bot.ui.reply import BLUE, Attachment, Reply, embed, mention
from bot.ui.topics import pack_explanations

_CHANNELS_NAMED = 10


class Described(NamedTuple):
    name: str
    kind: str
    says: str
    handling: Handling | None = None
    """None for a system, a counter, or what is taken out of play."""
    category: Category | None = None
    grade: int = 0
    price: int = 0
    """For a Small ship."""
    ruling: str = ""


def described(pack: Features, earlier: tuple[Features, ...] = ()) -> Iterator[Described]:
    """Each entry as the bot reads it, over the built-in rules and the `earlier` packs."""
    ruleset = Ruleset("default", (*earlier, pack))
    words = {(kind, key_of(name)): " ".join(lines) for kind, name, lines in pack_explanations(ruleset, pack)}
    features: dict[tuple[str, str], Feature] = {(each.kind, each.key): each for each in ruleset.everything}
    for kind, name, entry in pack.entries():
        unsaid = "Taken out of play." if entry.remove else "Counter, never shown."
        said = Described(name, kind, words.get((kind, key_of(name)), unsaid))
        if (feature := features.get((kind, key_of(name)))) and not entry.remove:
            said = said._replace(
                handling=feature.handled,
                category=feature.category,
                grade=feature.grade,
                price=small_price(feature),
                ruling=feature.ruling,
            )
        yield said


def handling_count(features: Iterable[Described]) -> str:
    counts = Counter(each.handling for each in features)
    return ", ".join(f"{counts[handling]} {handling}" for handling in get_args(Handling))


def pack_lines(pack: Pack, earlier: tuple[Features, ...] = (), *, whole: bool = True) -> list[str]:
    """A large pack makes this a worker's job. Unless it is wanted `whole`, its secrets are only counted."""
    secrets = set() if whole else set(secrets_of(pack))
    lines = [f"*{escape(pack.about)}*", ""] if pack.about else []
    lines += [
        f"**{escape(each.name)}** · {escape(each.says)}"
        for each in described(pack, earlier)
        if (each.kind, key_of(each.name)) not in secrets
    ]
    return [*lines, f"*… and {counted(len(secrets), 'private feature')}.*"] if secrets else lines


def pack_card(name: str, lines: list[str], news: str | None = None) -> Reply:
    shown, files = fit_or_attach(lines, PAGE, title=name, filename="pack.txt")
    return Reply(news, [embed(shown, escape(name), BLUE)], files=files, private=True)


def _left_behind(channels: list[int], why: str) -> str:
    named = listed(f"<#{channel}>" for channel in channels[:_CHANNELS_NAMED])
    return f" Your table rules in {named} keep it as it was, since {why}." if channels else ""


def import_news(kept: ImportedPack) -> str:
    names = escape(", ".join(pack.name for pack in (*kept.bases, kept.pack)))
    news = f"Imported, with {counted(len(list(kept.pack.entries())), 'feature')}."
    if kept.bases:
        news += f" It builds on {escape(listed(pack.name for pack in kept.bases))}."
    if kept.replaced:
        news += " A fight that is running keeps the old version until the pack is chosen again."
    news += _left_behind(kept.behind, "the other packs there do not fit this version")
    return f"{news}\nTo play by it: /encounter settings packs: {names}"


def removal_reply(removed: Removed) -> Reply:
    news = f"{escape(removed.name)} is removed. Encounters and other GMs that play by it keep their version."
    news += _left_behind(removed.behind, "another pack there builds on it")
    files = [Attachment(*removed.file)] if removed.file else []
    return Reply(news + (" This file brings it back." if files else ""), files=files, private=True)


def pack_list(found: Sequence[FoundPack], in_force: Sequence[Chosen]) -> Reply:
    playing = {each.id or each.name for each in in_force} | {CORE}
    lines = [
        joined(
            f"**{escape(each.label)}**",
            counted(each.features, "feature"),
            "built in" if each.row is None else "yours" if each.roles else mention(each.row.owner),
            "in play here" if (each.chosen.id or each.label) in playing else None,
        )
        for each in found
    ]
    advice = "`/pack import` adds one, and the GM chooses them with `/encounter settings packs`."
    return Reply(advice, [embed(fit(lines, PAGE, "/pack show"), "Packs", BLUE)], private=True)
