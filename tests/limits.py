"""Discord's limits, which SimCord leaves unchecked or counts loosely."""


def size(text):
    return len((text or "").encode("utf-16-le")) // 2


def check_message(content, embeds, rows):
    assert size(content) <= 2_000
    assert len(embeds) <= 10
    total = 0
    for embed in embeds:
        assert size(embed.title) <= 256
        assert size(embed.description) <= 4_096
        assert len(embed.fields) <= 25
        assert all(size(field.name) <= 256 and size(field.value) <= 1_024 for field in embed.fields)
        total += size(embed.title) + size(embed.description) + size(embed.footer.text)
        total += sum(size(field.name) + size(field.value) for field in embed.fields)
    assert total <= 6_000
    assert len(rows) <= 5
    ids = [component["custom_id"] for row in rows for component in row["components"]]
    assert len(set(ids)) == len(ids)
    assert all(0 < len(id_) <= 100 for id_ in ids)
    for row in rows:
        assert 0 < len(row["components"]) <= 5
        for component in row["components"]:
            if component["type"] == 2:
                assert 0 < len(component["label"]) <= 80
            else:
                _check_select(component, len(row["components"]))


def _check_select(select, in_row):
    assert in_row == 1
    assert len(select["placeholder"]) <= 150
    options = select["options"]
    assert 0 < len(options) <= 25
    assert len({option["value"] for option in options}) == len(options)
    assert all(
        len(option.get(key) or "") <= 100 for option in options for key in ("label", "value", "description")
    )


def check_choices(choices):
    assert len(choices) <= 25
    assert all(0 < len(choice["name"]) <= 100 and len(choice["value"]) <= 100 for choice in choices)
