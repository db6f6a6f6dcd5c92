"""All that belongs to the GM and the two players, to be compared before and after an outsider's try."""

import sqlite3
from contextlib import closing
from dataclasses import replace

# Whoever is named a GM, or whose ship is offered a place, is on record as having been there.
_ONLY_RECORDS = {"attendance"}
_WHOSE = {"owner", "user", "gm", "roller"}
_OF_A_CAMPAIGN = ("counters", "campaign_channels", "campaign_ships", "campaign_encounters")


def stored(fight):
    """Their rows of any table that says whose a row is, their ships' seats, drafts and campaign."""
    users = ", ".join(str(person.id) for person in fight.insiders)
    with closing(sqlite3.connect(fight.table.database)) as database:
        columns = database.execute(
            """SELECT t.name, c.name FROM sqlite_schema AS t, pragma_table_info(t.name) AS c
            WHERE t.type = 'table'"""
        )
        queries = [
            f"SELECT * FROM {table} WHERE {column} IN ({users})"
            for table, column in columns
            if column in _WHOSE and table not in _ONLY_RECORDS
        ]
        queries.append(f"SELECT * FROM seats WHERE ship IN (SELECT id FROM ships WHERE owner IN ({users}))")
        theirs = f"campaign IN (SELECT campaign FROM campaign_people WHERE role = 'gm' AND user IN ({users}))"
        drafts = f"(SELECT encounter FROM drafts WHERE user IN ({users}))"
        queries += [
            *(f"SELECT * FROM {table} WHERE {theirs}" for table in _OF_A_CAMPAIGN),
            f"SELECT * FROM (SELECT *, id AS campaign FROM campaigns) WHERE {theirs}",
            # Anyone in its channels may roll for the GM's eyes.
            f"SELECT * FROM journal WHERE {theirs} AND NOT (secret AND author = 'someone outside the party')",
            f"SELECT * FROM encounters WHERE id IN {drafts}",
            f"SELECT * FROM steps WHERE encounter IN {drafts}",
        ]
        return {query: database.execute(query).fetchall() for query in queries}


def _is_rivals(ship):
    return ship.side == "Pirates"


def in_play(table, *, may_move, may_play_on):
    """Those on the other side `may_move` their own ship and, when it is awaited, `may_play_on` too."""
    encounter, party = table.encounter, table.party
    theirs = {id_: ship for id_, ship in encounter.ships.items() if not _is_rivals(ship)}
    always = {
        "encounter": (table.id, table.name, table.is_over, encounter.obstacles, encounter.objectives.keys()),
        "party": (party.gms, party.settings, party.briefing, party.note),
        "rules": (encounter.packs, encounter.mission, encounter.escapes, encounter.waves),
        "orders": [orders for orders in party.orders if orders.ship in theirs],
        "rivals": encounter.ships.keys() - theirs.keys(),
        # A lurker that is found gets another id.
        "fleet": {
            ship.name: (ship.sheet, ship.side, ship.kind, ship.aboard)
            for ship in (*theirs.values(), *encounter.lurkers.values())
        },
    }
    if may_play_on:
        return always
    return always | {"play": replace(encounter, ships=theirs, last_moved=0) if may_move else encounter}
