"""The triggers that keep the tallies, and the tallies of the results so far."""

from typing import Any

from django.db import migrations

INSERT = "INSERT INTO leaderboard_tally (challenge_id, ranking, is_fine, floor, results)"
# A ranking, whether the stretch is fine, and the bits that it ignores with a win and without one.
STRETCHES = [
    ("moves", "FALSE", 40, 22),
    ("moves", "TRUE", 13, 0),
    ("time", "FALSE", 38, 22),
    ("time", "TRUE", 31, 0),
]
CHANGE = "UPDATE OF challenge_id, ranked, moves_order, time_order"
TRIGGERS = {
    "tally_insert": ("INSERT", "NEW"),
    "tally_update_new": (CHANGE, "NEW"),
    "tally_update_old": (CHANGE, "OLD"),
    "tally_delete": ("DELETE", "OLD"),
}


def is_result(row: str) -> str:
    known = (f"{row}.{name} IS NOT NULL" for name in ("moves_order", "time_order", "challenge_id"))
    return " AND ".join([*known, f"{row}.ranked"])


def keys(row: str) -> list[str]:
    return [
        f"{row}.challenge_id, '{by}', {is_fine}, CASE WHEN {row}.{by}_order < {1 << 62} "
        f"THEN {row}.{by}_order & {-1 << won} ELSE {row}.{by}_order & {-1 << not_won} END"
        for by, is_fine, won, not_won in STRETCHES
    ]


def tally(row: str) -> str:
    if row == "OLD":
        return "".join(
            "UPDATE leaderboard_tally SET results = results - 1 "
            f"WHERE (challenge_id, ranking, is_fine, floor) = ({key});"
            for key in keys(row)
        )
    return (
        f"{INSERT} VALUES {', '.join(f'({key}, 1)' for key in keys(row))} "
        "ON CONFLICT (challenge_id, ranking, is_fine, floor) "
        "DO UPDATE SET results = leaderboard_tally.results + 1;"
    )


def add_triggers(apps: Any, editor: Any) -> None:
    for name, (event, row) in TRIGGERS.items():
        body = f"BEGIN {tally(row)} END"
        if editor.connection.vendor == "postgresql":
            # One transaction at a time, since two would lock the same tallies in different orders.
            editor.execute(
                f"CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
                f"PERFORM pg_advisory_xact_lock(1, 1); {tally(row)} RETURN NULL; END $$",
                None,
            )
            body = f"EXECUTE FUNCTION {name}()"
        editor.execute(
            f"CREATE TRIGGER {name} AFTER {event} ON games_attempt "
            f"FOR EACH ROW WHEN ({is_result(row)}) {body}",
            None,
        )
    for key in keys("attempt"):
        editor.execute(
            f"{INSERT} SELECT {key}, count(*) FROM games_attempt AS attempt "
            f"WHERE {is_result('attempt')} GROUP BY 1, 4",
            None,
        )


def drop_triggers(apps: Any, editor: Any) -> None:
    is_postgresql = editor.connection.vendor == "postgresql"
    for name in TRIGGERS:
        editor.execute(f"DROP FUNCTION {name} CASCADE" if is_postgresql else f"DROP TRIGGER {name}")


class Migration(migrations.Migration):
    dependencies = [("leaderboard", "0001_initial")]

    operations = [migrations.RunPython(add_triggers, drop_triggers)]
