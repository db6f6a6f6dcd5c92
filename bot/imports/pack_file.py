"""From the bytes of a file to a pack, or to one refusal that names every fault."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import PurePath

from pydantic import ValidationError

from bot.imports.documents import FileKind, parse_document
from bot.imports.faults import Faults, faults_in, refusal_for
from bot.imports.pack_checks import faults_of
from bot.imports.pack_checks.slips import slips_of
from bot.imports.pack_draft import Draft, faulty_draft
from bot.imports.pack_outfits import with_outfits
from bot.imports.spelling import file_keys, respell_table
from bot.rules.names import fold, key_of
from bot.rules.packs.pack import BUILT_IN, MAX_FEATURES, Features, Pack
from bot.rules.packs.ruleset import Ruleset
from bot.rules.packs.vocabulary import MAX_FEATURE_NAME
from bot.rules.refusal import Refusal

MAX_PACK_BYTES = 200_000
MAX_DEPTH = 16

_RESERVED = (*BUILT_IN, "gambits off", "gambits strict", "none")

PACK_FILE = FileKind(
    noun="pack",
    example='one feature, such as [effect.Dust] and, under it, modifiers = { on = "scan", bonus = -2 }',
    most_bytes=MAX_PACK_BYTES,
    too_much=f"This file holds far more than a pack can: {MAX_FEATURES} features. Is it the right file?",
    most_toml_syntax=120_000,
)


def read_pack(
    content: bytes, filename: str, earlier: tuple[Features, ...] = (), *, is_new: bool = True
) -> Pack:
    """It may use and change what is in the built-in rules, and in the `earlier` packs.

    One that is not new has been accepted before, perhaps by an earlier release.
    """
    draft = parse_pack(content, filename)
    slips = slips_over(draft.features, earlier) if is_new else {}
    pack = finished(draft, slips | faults_over(draft.features, earlier))
    return with_outfits(pack) if is_new else pack


def finished(draft: Draft, found: Faults) -> Pack:
    """`found` are the faults of its features."""
    if faults := draft.faults | draft.sure_of(found):
        raise refusal_for(faults)
    assert isinstance(draft.features, Pack), "only a faulty draft is less than a pack"
    return draft.features


def parse_pack(content: bytes, filename: str) -> Draft:
    """With its names not yet followed."""
    document = parse_document(content, filename, PACK_FILE)
    if not isinstance(document, dict):
        raise Refusal("This JSON is not a pack. A pack starts with { and lists its features by kind.")
    if {"hull", "abilities", "weapons", "size"} & document.keys():
        raise Refusal("This is a ship's file, not a pack. Import it with /ship import.")
    require_shallow(document)

    faults: Faults = {}
    fields = respell_table(document, file_keys(Pack), (), faults)
    fields.setdefault("name", PurePath(filename).stem[:MAX_FEATURE_NAME].replace("_", " "))
    try:
        pack = Pack.model_validate(fields, strict=True)
    except ValidationError as error:
        faults = faults_in(error) | faults
    draft = faulty_draft(document, fields, faults) if faults else Draft(pack.name, pack, faults)
    if not (count := len(list(draft.features.entries()))) and not faults:
        raise Refusal(f"This file has no features. A pack needs at least {PACK_FILE.example}")
    if count > MAX_FEATURES:
        raise Refusal(f"This pack has {count:,} features, and the most is {MAX_FEATURES}. Split it in two.")
    return replace(draft, faults=faults | repeats_in(draft.features))


def name_fault(name: str) -> str | None:
    """Why a server cannot keep a pack of this name."""
    if key_of(name) in _RESERVED:
        return f'“{name}” is a built-in name. Give the pack another, as in: name = "Our table"'
    if {",", "#"} & set(fold(name)):
        return "A pack's name has no comma or #, as those tell packs apart. Give it another."
    return None


def faults_over(pack: Features, earlier: tuple[Features, ...]) -> Faults:
    """Checked with gambits off, since that leaves every name in play and adds one."""
    return faults_of(pack, Ruleset("off", (*earlier, pack)), Ruleset("off", earlier))


def slips_over(pack: Features, earlier: tuple[Features, ...]) -> Faults:
    return slips_of(pack, Ruleset("off", (*earlier, pack)), Ruleset("off", earlier))


def repeats_in(features: Features) -> Faults:
    first: dict[tuple[str, str], str] = {}
    return {
        (kind, name): f"this is given twice, as “{first[kind, key_of(name)]}” too. Keep one"
        for kind, name, _ in features.entries()
        if first.setdefault((kind, key_of(name)), name) != name
    }


def require_shallow(document: object) -> None:
    def inside(value: object) -> Iterator[object]:
        yield from value.values() if isinstance(value, Mapping) else value if isinstance(value, list) else ()

    level = [document]
    for _ in range(MAX_DEPTH):
        level = [inner for value in level for inner in inside(value)]
    if level:
        raise Refusal(
            f"This file's lists and tables go more than {MAX_DEPTH} deep. Write its features more flatly."
        )
