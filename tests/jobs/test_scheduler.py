from threading import current_thread

from django.db.models.sql.compiler import SQLCompiler

from games.jobs import scheduler
from tests.support.data import make_challenge, make_dailies


def test_a_tick_with_nothing_new_to_do_builds_no_query(monkeypatch):
    """It runs every second, and building queries would take a twentieth of a core."""
    make_dailies()
    make_challenge()
    for _ in range(2):  # The first may still have something to do.
        scheduler.tick()
    built, as_sql, own_thread = [], SQLCompiler.as_sql, current_thread()

    def noted(compiler, *arguments, **options):
        if current_thread() is own_thread:  # Another test's server may still be running.
            built.append(compiler.query.model)
        return as_sql(compiler, *arguments, **options)

    monkeypatch.setattr(SQLCompiler, "as_sql", noted)
    scheduler.tick()

    assert built == []
