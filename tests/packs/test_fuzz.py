"""Whatever is done to a pack's file, it is read or refused. CROSSHAIRS_FILES sets how many are tried."""

import json
import os
import random
import tomllib
from collections import Counter

from bot.imports.pack_file import read_pack
from bot.rules.packs.pack import Pack
from bot.rules.refusal import Refusal
from bot.ui.cards.packs import pack_lines
from tests.packs.house import RULES
from tests.properties.packs import random_pack

FILES = int(os.environ.get("CROSSHAIRS_FILES", "200"))
ODD = (
    *(None, True, 0, -1, 10**30, 1.5, float("nan"), "", " ", "\0", "\ud800", "彗星", "{0}", "x" * 500),
    *([], {}, [[]], [{}], {"": {}}, {"tiny": "1d6"}, {"huge": []}, {"that": 1}),
    *(
        "1/0",
        "((((",
        "1d0",
        "d",
        "9" * 150,
        "²",
        "max()",
        "target.",
        "not",
        "a or b and c",
        "(1d6)d6",
        "1 < 2 < 3",
    ),
)


def _slots(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from _slots(value[key])


def _rearranged(rng, document):
    slots = list(_slots(document))
    (parent, key), (other, its_key) = rng.choice(slots), rng.choice(slots)
    value = json.loads(json.dumps(rng.choice((rng.choice(ODD), other[its_key]))))
    if isinstance(parent, dict) and rng.random() < 0.4:
        parent[str(rng.choice((its_key, its_key, rng.choice(ODD))))] = rng.choice((value, parent.pop(key)))
    else:
        parent[key] = value
    return json.dumps(document).encode()


def _mistyped(rng, text):
    content = text.encode()
    start = rng.randrange(len(content))
    slip = rng.choice((b"", rng.randbytes(1), bytes([rng.choice(content)]), content[start:][:30] * 2))
    return content[:start] + slip + content[start + rng.randint(0, 3) :]


def test_a_damaged_pack_is_read_or_refused():
    rng, seen = random.Random(0), Counter()
    drawn = [random_pack(rng) for _ in range(1 + FILES // 200)]
    for _ in range(FILES):
        text = "".join(rng.sample(list(RULES.values()), 2))
        document = json.loads(rng.choice(drawn)) if rng.random() < 0.2 else tomllib.loads(text)
        content = _mistyped(rng, text) if rng.random() < 0.3 else _rearranged(rng, document)
        try:
            pack = read_pack(content, "house")
            assert Pack.model_validate_json(pack.stored) == pack
            "".join(pack_lines(pack)).encode()
            seen["read"] += 1
        except Refusal as refusal:
            str(refusal).encode()
            seen["refused"] += 1
        except Exception as error:
            error.add_note(repr(content))
            raise
    print(seen)
    assert len(seen) == 2
