"""The SQL that stores a batch of steps. It runs for every move, where the ORM costs too much.

Either dialect changes a row only if it is under way and at the `seq` before the step's.
"""

from collections.abc import Sequence
from typing import TypeAlias

import msgspec
from django.db import connection
from django.utils import timezone

from games import database
from games.engine import Action
from games.models import Attempt, LoggedAction, Summary

_Step: TypeAlias = tuple[str, Action | None, Summary]

_ATTEMPTS, _LOG = Attempt._meta.db_table, LoggedAction._meta.db_table
_INSERT = f"INSERT INTO {_LOG} (attempt_id, seq, action, time_ms)"
_STILL_AT = f"""
    SELECT group_concat(attempt.id) FROM json_each(%s) AS step CROSS JOIN {_ATTEMPTS} AS attempt
    WHERE attempt.id = step.key AND seq = step.value AND status = 'playing'
"""
_UPDATE_ONE = f"""
    UPDATE {_ATTEMPTS} SET {", ".join(f"{name} = %s" for name in Summary._fields)}, active_at = %s
    WHERE id = %s
"""
# Rows are locked in order, so that two processes' batches cannot wait for each other. The status
# is an expression, which keeps the planner from reading the index of every game under way.
_WRITE_ALL = f"""
    WITH steps AS (
        SELECT given.*, step ->> 'action' AS action
        FROM jsonb_array_elements(%s::jsonb) AS step,
            jsonb_populate_record(NULL::{_ATTEMPTS}, step) AS given
    ), locked AS MATERIALIZED (
        SELECT id FROM {_ATTEMPTS} WHERE id = ANY (ARRAY(SELECT id FROM steps))
        ORDER BY id FOR NO KEY UPDATE
    ), moved AS (
        UPDATE {_ATTEMPTS} AS attempt
        SET {", ".join(f"{name} = steps.{name}" for name in Summary._fields)}, active_at = %s
        FROM steps
        WHERE attempt.id = ANY (ARRAY(SELECT id FROM locked)) AND attempt.id = steps.id
            AND attempt.seq = steps.seq - (action IS NOT NULL)::int
            AND attempt.status || '' = 'playing'
        RETURNING steps.id, steps.seq, action, steps.time_ms
    ), logged AS (
        {_INSERT} SELECT * FROM moved WHERE action IS NOT NULL
    )
    SELECT id FROM moved
"""


def write(steps: Sequence[_Step]) -> list[bool]:
    """Within a transaction, write the steps, and say for each whether it was written."""
    write_some = _in_one_statement if database.is_postgresql() else _row_by_row
    written: list[bool] = []
    some: dict[str, _Step] = {}
    for step in steps:
        if step[0] in some:  # An attempt's second step is judged by what became of its first.
            written += write_some([*some.values()])
            some.clear()
        some[step[0]] = step
    return written + write_some([*some.values()])


def _in_one_statement(steps: Sequence[_Step]) -> list[bool]:
    rows = [
        {"id": key, "action": action and str(action), **new._asdict()} for key, action, new in steps
    ]
    with connection.cursor() as cursor:
        cursor.execute(_WRITE_ALL, [msgspec.json.encode(rows).decode(), timezone.now()])
        moved = {key for (key,) in cursor.fetchall()}
    return [key in moved for key, _, _ in steps]


def _row_by_row(steps: Sequence[_Step]) -> list[bool]:
    """The transaction has SQLite's write lock, so what it reads first stays true."""
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    expected = {key: new.seq - 1 if action else new.seq for key, action, new in steps}
    with connection.cursor() as cursor:
        cursor.execute(_STILL_AT, [msgspec.json.encode(expected).decode()])
        ready = set((cursor.fetchone()[0] or "").split(","))
        moved = [step for step in steps if step[0] in ready]
        cursor.executemany(_UPDATE_ONE, [(*new, now, key) for key, _, new in moved])
        cursor.executemany(
            f"{_INSERT} VALUES (%s, %s, %s, %s)",
            [(key, new.seq, str(action), new.time_ms) for key, action, new in moved if action],
        )
    return [key in ready for key, _, _ in steps]
