from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from games.players import lookalikes


def add_skeletons(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Names that look alike are all kept. The oldest account among them holds their skeleton."""
    players = apps.get_model("players", "Player").objects.using(editor.connection.alias)
    names = list(players.order_by("is_guest", "pk").values_list("pk", "username"))
    for column, skeleton_of in {
        "name_skeleton": lookalikes.skeleton,
        "name_caseless_skeleton": lookalikes.caseless_skeleton,
    }.items():
        holders = {skeleton_of(name): key for key, name in reversed(names)}
        with editor.connection.cursor() as cursor:
            sql = f"UPDATE players_player SET {column} = %s WHERE id = %s"
            cursor.executemany(sql, list(holders.items()))


class Migration(migrations.Migration):
    dependencies = [("players", "0004_races_and_fair_play")]

    operations = [
        migrations.AddField(
            model_name="player",
            name="name_skeleton",
            field=models.TextField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="name_caseless_skeleton",
            field=models.TextField(editable=False, null=True),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                condition=models.Q(("name_skeleton__isnull", False)),
                fields=("name_skeleton",),
                name="one_skeleton",
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                condition=models.Q(("name_caseless_skeleton__isnull", False)),
                fields=("name_caseless_skeleton",),
                name="one_caseless_skeleton",
            ),
        ),
        migrations.RunPython(add_skeletons, migrations.RunPython.noop),
    ]
