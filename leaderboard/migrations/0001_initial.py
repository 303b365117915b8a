import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [("games", "0004_probe")]

    operations = [
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "challenge_id",
                        "ranking",
                        "is_fine",
                        "floor",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("ranking", models.CharField(max_length=8)),
                ("is_fine", models.BooleanField()),
                ("floor", models.BigIntegerField()),
                ("results", models.IntegerField()),
                (
                    "challenge",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.challenge",
                    ),
                ),
            ],
        ),
    ]
