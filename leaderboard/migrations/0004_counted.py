"""The tallies' triggers again, leaving out the results of bots and those that are withheld."""

from importlib import import_module
from typing import Any

from django.db import migrations

first = import_module("leaderboard.migrations.0002_triggers")


def replace_triggers(apps: Any, editor: Any) -> None:
    is_postgresql = editor.connection.vendor == "postgresql"
    for name, (event, row) in first.TRIGGERS.items():
        if event == first.CHANGE:
            event += ", withheld, by_bot"
        body = f"EXECUTE FUNCTION {name}()" if is_postgresql else f"BEGIN {first.tally(row)} END"
        editor.execute(f"DROP TRIGGER IF EXISTS {name}{' ON games_attempt' * is_postgresql}")
        editor.execute(
            f"CREATE TRIGGER {name} AFTER {event} ON games_attempt FOR EACH ROW "
            f"WHEN ({first.is_result(row)} AND NOT {row}.withheld AND NOT {row}.by_bot) {body}",
            None,
        )


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_races_and_fair_play"),
        ("leaderboard", "0003_races_and_fair_play"),
    ]

    operations = [migrations.RunPython(replace_triggers)]
