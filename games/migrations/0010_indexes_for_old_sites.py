"""Indexes that keep pages as cheap on an old site as on a new one."""

from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_tournaments"),
        ("players", "0006_reasons_about_the_deleted"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="attempt",
            name="attempts_of_a_player",
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                fields=["player", "challenge", "game", "ranked"], name="own_attempts"
            ),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(fields=["player", "started_at", "id"], name="own_latest"),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("status", "playing")),
                fields=["player", "status"],
                name="own_under_way",
            ),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(
                    ("moves_order__isnull", False),
                    ("ranked", True),
                    ("time_order__isnull", False),
                    ("withheld", False),
                ),
                fields=["player", "challenge", "status", "id"],
                name="own_results",
            ),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("status", "won")),
                fields=["player", "game", "moves", "id"],
                name="own_wins_by_moves",
            ),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("status", "won")),
                fields=["player", "game", "time_ms", "id"],
                name="own_wins_by_time_ms",
            ),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("status", "won")),
                fields=["player", "game", "active_at", "id"],
                name="own_wins_by_active_at",
            ),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("status", "won"), ("ranked", False)),
                fields=["game", "id"],
                name="ghosts",
            ),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("ruling", ""), _negated=True),
                fields=["id"],
                name="ruled_attempts",
            ),
        ),
        migrations.AddIndex(
            model_name="challenge",
            index=models.Index(
                condition=models.Q(("annulled", True)), fields=["day"], name="annulled_days"
            ),
        ),
    ]
