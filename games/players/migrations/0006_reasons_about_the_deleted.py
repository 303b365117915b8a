from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def remove_reasons(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Drop the reasons for rulings on the results of accounts that are deleted already."""
    alias = editor.connection.alias
    attempts = apps.get_model("games", "Attempt").objects.using(alias)
    entries = apps.get_model("admin", "LogEntry").objects.using(alias)
    for entry in entries.filter(content_type__model="attempt", change_message__contains="\n"):
        # A result that a merge had unranked was deleted with its account.
        if not attempts.filter(pk=entry.object_id, player__is_deleted=False).exists():
            entry.change_message = entry.change_message.partition("\n")[0]
            entry.save(using=alias)


class Migration(migrations.Migration):
    dependencies = [
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("games", "0005_races_and_fair_play"),
        ("players", "0005_lookalike_names"),
    ]

    operations = [migrations.RunPython(remove_reasons, migrations.RunPython.noop)]
