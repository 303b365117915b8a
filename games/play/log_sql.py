"""The SQL that stores a batch of steps. It runs for every move, where the ORM costs too much.

On both databases a row changes only if it is under way and at the `seq` before the step's. The
whole batch is passed as JSON, because a statement for each row would wait for the GIL each time.
"""

from collections.abc import Sequence
from operator import attrgetter
from typing import TypeAlias

import msgspec
from django.db import connection
from django.utils import timezone

from games.engine import Action, Status
from games.lib import database
from games.models import Attempt, LoggedAction, Summary

_Step: TypeAlias = tuple[str, Action | None, Summary]
_ATTEMPTS, _LOG = Attempt._meta.db_table, LoggedAction._meta.db_table


def _elements(count: int) -> str:
    return ", ".join(f"json_extract(value, '$[{index}]')" for index in range(count))


def _update(fields: Sequence[str]) -> str:
    columns = ", ".join(fields)
    return f"""
        WITH steps (id, {columns}) AS (SELECT key, {_elements(len(fields))} FROM json_each(%s))
        UPDATE {_ATTEMPTS}
        SET active_at = %s,
            ({columns}) = (SELECT {columns} FROM steps WHERE steps.id = {_ATTEMPTS}.id)
        WHERE id IN (SELECT id FROM steps)
    """


_INSERT = f"INSERT INTO {_LOG} (attempt_id, seq, action, time_ms)"
_SELECT_UNCHANGED = f"""
    SELECT group_concat(attempt.id) FROM json_each(%s) AS step CROSS JOIN {_ATTEMPTS} AS attempt
    WHERE attempt.id = step.key AND seq = step.value AND status = 'playing'
"""
_RESULT = ("status", "moves_order", "time_order")
_POSITION = [name for name in Summary._fields if name not in _RESULT]
_position_of = attrgetter(*_POSITION)
# SQLite rewrites each index that names a column in SET, even if its value stays the same. Most
# indexes name the result's columns, so only a game's last step sets those.
_UPDATE_UNDER_WAY, _UPDATE_ENDED = _update(_POSITION), _update(Summary._fields)
_INSERT_ALL = f"{_INSERT} SELECT key, {_elements(3)} FROM json_each(%s)"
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
    write_batch = _on_postgresql if database.is_postgresql() else _on_sqlite
    written: list[bool] = []
    batch: dict[str, _Step] = {}
    for step in steps:
        if step[0] in batch:  # A second step of one attempt depends on whether its first is stored.
            written += write_batch([*batch.values()])
            batch.clear()
        batch[step[0]] = step
    return written + write_batch([*batch.values()])


def _on_postgresql(steps: Sequence[_Step]) -> list[bool]:
    rows = [
        {"id": key, "action": action and str(action)} | new._asdict() for key, action, new in steps
    ]
    with connection.cursor() as cursor:
        cursor.execute(_WRITE_ALL, [_json(rows), timezone.now()])
        moved = {key for (key,) in cursor.fetchall()}
    return [key in moved for key, _, _ in steps]


def _on_sqlite(steps: Sequence[_Step]) -> list[bool]:
    """The transaction has SQLite's write lock, so what it reads first stays true."""
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    expected = {key: new.seq - 1 if action else new.seq for key, action, new in steps}
    with connection.cursor() as cursor:
        cursor.execute(_SELECT_UNCHANGED, [_json(expected)])
        ready = set((cursor.fetchone()[0] or "").split(","))
        moved = [step for step in steps if step[0] in ready]
        ended = {key: new for key, _, new in moved if new.status != Status.PLAYING}
        under_way = {key: _position_of(new) for key, _, new in moved if key not in ended}
        for statement, rows in ((_UPDATE_UNDER_WAY, under_way), (_UPDATE_ENDED, ended)):
            if rows:
                cursor.execute(statement, [_json(rows), now])
        logged = {key: (new.seq, str(action), new.time_ms) for key, action, new in moved if action}
        cursor.execute(_INSERT_ALL, [_json(logged)])
    return [key in ready for key, _, _ in steps]


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
