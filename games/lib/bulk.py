"""Writing many rows at once. `bulk_create` spends ten times as long in Python as the database."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db import connection, models


def upsert(
    model: type[models.Model],
    shared: Mapping[str, Any],
    fields: Sequence[str],
    rows: Iterable[Sequence[int | float]],
    *,
    unique: Sequence[str],
    add_to: Sequence[str] = (),
) -> None:
    """Insert rows, or update those that exist. Each row has `shared`, and numbers for `fields`.

    With `add_to`, those fields are added to an existing row's values, and the rest are left alone.
    """
    quote = connection.ops.quote_name
    known: dict[str, Any] = {field.name: field for field in model._meta.concrete_fields}
    table, column = quote(model._meta.db_table), {name: quote(known[name].column) for name in known}
    names = [*shared, *fields]
    updates = ", ".join(
        f"{column[name]} = excluded.{column[name]}" + (f" + {table}.{column[name]}" * bool(add_to))
        for name in add_to or names
        if name not in unique
    )
    values = [known[name].get_db_prep_save(value, connection) for name, value in shared.items()]
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {table} ({', '.join(column[name] for name in names)}) "
            f"VALUES ({', '.join(['%s'] * len(names))}) "
            f"ON CONFLICT ({', '.join(column[name] for name in unique)}) DO UPDATE SET {updates}",
            [(*values, *row) for row in rows],
        )
