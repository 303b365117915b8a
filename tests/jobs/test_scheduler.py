from django.db.models.sql.compiler import SQLCompiler

from games.jobs import scheduler
from tests.support.data import make_challenge, make_dailies


def test_a_tick_with_nothing_new_to_do_builds_no_query(monkeypatch):
    """It runs every second, and building queries would take a twentieth of a core."""
    make_dailies()
    make_challenge()
    scheduler.tick()
    built, as_sql = [], SQLCompiler.as_sql

    def noted(compiler, *arguments, **options):
        built.append(compiler.query.model)
        return as_sql(compiler, *arguments, **options)

    monkeypatch.setattr(SQLCompiler, "as_sql", noted)
    scheduler.tick()

    assert built == []
