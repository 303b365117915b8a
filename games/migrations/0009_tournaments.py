import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.keys
import games.models.deal
import games.models.race


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0008_hosted_races"),
        ("players", "0006_reasons_about_the_deleted"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[("entered", "Entered"), ("left", "Left"), ("removed", "Removed")],
                        default="entered",
                        max_length=8,
                    ),
                ),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "stage",
                    models.PositiveSmallIntegerField(default=1, help_text="The last one reached."),
                ),
                ("scores", models.JSONField(default=dict)),
                (
                    "points",
                    models.PositiveIntegerField(
                        default=0, help_text="Those that count in their stage."
                    ),
                ),
                ("wins", models.PositiveSmallIntegerField(default=0, help_text="In their stage.")),
                ("order", models.BigIntegerField(default=-1099511627776)),
            ],
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "number",
                    models.PositiveSmallIntegerField(help_text="From 1, across all stages."),
                ),
                ("game", models.CharField(choices=games.models.deal.game_choices, max_length=32)),
                ("by", models.CharField(max_length=8)),
                ("live", models.BooleanField(default=False)),
                ("opens_at", models.DateTimeField(null=True)),
                ("closes_at", models.DateTimeField(null=True)),
                (
                    "time_limit",
                    models.PositiveIntegerField(help_text="A live round's, in seconds.", null=True),
                ),
                (
                    "scored_results",
                    models.PositiveIntegerField(
                        default=0,
                        help_text="How many it had when scored. Null: score it again.",
                        null=True,
                    ),
                ),
                (
                    "scored_until",
                    models.DateTimeField(help_text="New results wait until then.", null=True),
                ),
                (
                    "settled",
                    models.BooleanField(
                        default=False, help_text="It is final, and every game has ended."
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.keys.new_key,
                        editable=False,
                        max_length=16,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("title", models.CharField(max_length=80)),
                ("bots", models.BooleanField(default=False, help_text="Bots may enter.")),
                ("notice", models.CharField(blank=True, max_length=500)),
                (
                    "stage_secret",
                    models.CharField(
                        default=games.models.race.new_stage_secret, max_length=32, unique=True
                    ),
                ),
                (
                    "stage_cards",
                    models.CharField(
                        choices=[("hidden", "Not at all"), ("late", "Late"), ("live", "Live")],
                        default="hidden",
                        max_length=8,
                    ),
                ),
                ("current_stage", models.PositiveSmallIntegerField(default=1)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "ended_at",
                    models.DateTimeField(help_text="When it finished or was cancelled.", null=True),
                ),
                ("cancelled", models.BooleanField(default=False)),
                (
                    "revision",
                    models.PositiveBigIntegerField(default=0, help_text="Raised by every change."),
                ),
                (
                    "scores_revision",
                    models.PositiveBigIntegerField(
                        default=0,
                        help_text="Raised by every change that outdates a scoring under way.",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TournamentStage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "best",
                    models.PositiveSmallIntegerField(
                        help_text="Only so many rounds count.", null=True
                    ),
                ),
                (
                    "advance",
                    models.PositiveIntegerField(
                        help_text="The last rank that goes through.", null=True
                    ),
                ),
                (
                    "halves",
                    models.BooleanField(default=False, help_text="Half of its field goes through."),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="VoidReason",
            fields=[
                (
                    "attempt",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="void_reason",
                        serialize=False,
                        to="games.attempt",
                    ),
                ),
                ("text", models.CharField(blank=True, max_length=300)),
            ],
        ),
        migrations.AddField(
            model_name="challenge",
            name="is_round",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.AddField(
            model_name="challenge",
            name="points_outdated",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.AddIndex(
            model_name="challenge",
            index=models.Index(
                condition=models.Q(("points_outdated", True)), fields=["id"], name="outdated_rounds"
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="tournament_entries",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="round",
            name="challenge",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="round",
                to="games.challenge",
            ),
        ),
        migrations.AddField(
            model_name="round",
            name="race",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="round",
                to="games.race",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="club",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="tournaments",
                to="players.club",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="host",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="hosted_tournaments",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="round",
            name="tournament",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="rounds",
                to="games.tournament",
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="tournament",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="entries",
                to="games.tournament",
            ),
        ),
        migrations.AddField(
            model_name="tournamentstage",
            name="tournament",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="stages",
                to="games.tournament",
            ),
        ),
        migrations.AddField(
            model_name="round",
            name="stage",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="rounds",
                to="games.tournamentstage",
            ),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(
                condition=models.Q(("ended_at", None)),
                fields=["club"],
                name="unfinished_tournaments",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                fields=["tournament", "status", "order", "id"], name="tournament_table"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("tournament", "player"), name="one_place"),
        ),
        migrations.AddConstraint(
            model_name="tournamentstage",
            constraint=models.UniqueConstraint(fields=("tournament", "number"), name="one_stage"),
        ),
        migrations.AddIndex(
            model_name="round",
            index=models.Index(
                condition=models.Q(("scored_results", None)),
                fields=["tournament"],
                name="unscored_rounds",
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(fields=("tournament", "number"), name="one_round"),
        ),
    ]
