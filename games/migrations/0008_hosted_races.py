import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_provisional_deals"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="race",
            name="due_at",
            field=models.DateTimeField(
                help_text="When an invitational race is to start.", null=True
            ),
        ),
        migrations.AddField(
            model_name="race",
            name="host",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="hosted_races",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="race",
            name="host_starts",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="It waits for the host though all are ready.",
            ),
        ),
        migrations.AddField(
            model_name="race",
            name="invitational",
            field=models.BooleanField(
                db_default=False, default=False, help_text="It is for a fixed list of players."
            ),
        ),
        migrations.AddField(
            model_name="race",
            name="locked",
            field=models.BooleanField(
                db_default=False, default=False, help_text="Nobody else can join the lobby."
            ),
        ),
        migrations.AddField(
            model_name="race",
            name="stage_cards",
            field=models.CharField(
                choices=[("hidden", "Not at all"), ("late", "Late"), ("live", "Live")],
                db_default="hidden",
                default="hidden",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="race",
            name="stage_secret",
            field=models.CharField(db_default="", db_index=True, default="", max_length=32),
        ),
        migrations.AddField(
            model_name="race",
            name="title",
            field=models.CharField(blank=True, db_default="", default="", max_length=100),
        ),
        migrations.CreateModel(
            name="Removal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="removals",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "race",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="removals",
                        to="games.race",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("race", "player"), name="one_removal")
                ],
            },
        ),
    ]
