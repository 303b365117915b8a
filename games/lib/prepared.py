"""Queries that are written with the ORM, but turned into SQL only once.

Building and compiling a queryset costs several times as much as running it. That matters for the
queries that every arriving player causes, and for those that run every second. Elsewhere, use the
ORM as usual.
"""

import re
from collections.abc import Callable, Sequence
from datetime import date, datetime, timedelta
from functools import cache, update_wrapper
from typing import Any, Generic, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import query
from django.db.models.base import ModelState
from django.db.models.expressions import DatabaseDefault, RawSQL

Row = TypeVar("Row")

_SQLITE_DATE = re.compile(r"\d{4}-\d\d-\d\d")


class prepared(Generic[Row]):  # noqa: N801 - a decorator
    """Decorates a function that returns a queryset. Calling the result gives a list of its rows.

    The function runs once, with a placeholder for each argument, so it may only pass its arguments
    to lookups, or add a `timedelta` to them. An argument is a plain value such as an id, a tuple of
    them for `__in`, or None. The function runs again for a tuple of a new size, and for None, which
    it receives as it is.
    """

    def __init__(self, build: Callable[..., "models.QuerySet[Any, Row]"]) -> None:
        self._build = build
        self._statements: dict[tuple[object, ...], _Statement] = {}
        update_wrapper(self, build)

    def __call__(self, *arguments: object) -> list[Row]:
        connection = connections[DEFAULT_DB_ALIAS]
        shape = (connection.vendor, *map(_shape_of, arguments))
        if (statement := self._statements.get(shape)) is None:
            placeholders = (_placeholder(*each) for each in enumerate(arguments))
            statement = self._statements[shape] = _Statement(self._build(*placeholders), connection)
        return statement.run(arguments, connection)

    def first(self, *arguments: object) -> Row | None:
        rows = self(*arguments)
        return rows[0] if rows else None


def insert(row: models.Model, *, ignore_conflicts: bool = False) -> bool:
    """Store a new row, and say whether it was stored. Its model's `save` is not called."""
    connection = connections[DEFAULT_DB_ALIAS]
    fields, sql = _insert_statement(type(row), connection.vendor, ignore_conflicts)
    values = []
    for field in fields:
        value = field.pre_save(row, add=True)
        if isinstance(value, DatabaseDefault):
            value = field.db_default
        values.append(field.get_db_prep_save(value, connection))
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        if not cursor.rowcount:
            return False
        if row._meta.auto_field:
            row.pk = cursor.fetchone()[0] if cursor.description else cursor.lastrowid
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    return True


class _Parameter:
    """Stands among a statement's parameters for an argument, or for one item of it."""

    def __init__(
        self, argument: int, item: int | None = None, shift: timedelta | None = None
    ) -> None:
        self._argument, self._item, self._shift = argument, item, shift

    def value(self, arguments: Sequence[Any], connection: BaseDatabaseWrapper) -> object:
        value = arguments[self._argument]
        if self._item is not None:
            value = value[self._item % len(value)]
        if self._shift:
            value += self._shift
        if isinstance(value, datetime):
            return connection.ops.adapt_datetimefield_value(value)
        return connection.ops.adapt_datefield_value(value) if isinstance(value, date) else value


class _Placeholder(RawSQL):
    def __init__(self, argument: int, shift: timedelta = timedelta(0)) -> None:
        super().__init__("%s", [_Parameter(argument, shift=shift)])
        self._argument, self._shift = argument, shift

    def __add__(self, time: Any) -> Any:
        return _Placeholder(self._argument, self._shift + time)

    def __sub__(self, time: Any) -> Any:
        return self + -time


def _places_for(items: tuple[object, ...]) -> int:
    """A power of two, so that few statements serve all sizes. Spare places repeat the items."""
    return len(items) and 1 << (len(items) - 1).bit_length()


def _shape_of(argument: object) -> object:
    if isinstance(argument, tuple):
        return _places_for(argument)
    return None if argument is None else "value"


def _placeholder(index: int, argument: object) -> object:
    if isinstance(argument, tuple):
        items = [_Parameter(index, item) for item in range(_places_for(argument))]
        return RawSQL(", ".join(["%s"] * len(items)), items) if items else ()
    return None if argument is None else _Placeholder(index)


class _Statement:
    """A compiled queryset, and what it takes to turn the database's rows into its results."""

    def __init__(self, queryset: Any, connection: BaseDatabaseWrapper) -> None:
        compiler = self._compiler = queryset.query.get_compiler(connection=connection)
        try:
            self._sql, self._parameters = compiler.as_sql()
        except EmptyResultSet:
            self._sql = None
            return
        if any(isinstance(x, date) or _SQLITE_DATE.match(str(x)) for x in self._parameters):
            raise ValueError("A prepared query would keep this time for good. Make it an argument.")
        columns = [column for column, _sql, _alias in compiler.select]
        self._converters = compiler.get_converters(columns)
        self._result: Callable[[Any], Any]
        if queryset._iterable_class is query.ModelIterable:
            self._result = _model_maker(
                compiler.klass_info, compiler.select, compiler.annotation_col_map
            )
        elif queryset._iterable_class is query.FlatValuesListIterable:
            self._result = lambda row: row[0]
        elif queryset._iterable_class is query.ValuesListIterable:
            self._result = tuple
        else:
            raise TypeError("A prepared query gives models, or the rows of `values_list`.")

    def run(self, arguments: Sequence[object], connection: BaseDatabaseWrapper) -> list[Any]:
        if self._sql is None:
            return []
        parameters: list[Any] = [
            each.value(arguments, connection) if isinstance(each, _Parameter) else each
            for each in self._parameters
        ]
        with connection.cursor() as cursor:
            cursor.execute(self._sql, parameters)
            rows = cursor.fetchall()
        if self._converters:
            rows = self._compiler.apply_converters(rows, self._converters)
        return [self._result(row) for row in rows]


def _model_maker(
    info: dict[str, Any], select: Sequence[Any], annotations: dict[str, int]
) -> Callable[[Sequence[Any]], Any]:
    """Return a function that makes a model from a row, with its related rows and annotations.

    It fills in the attributes as unpickling would, which costs far less than `from_db`.
    """
    model = info["model"]
    columns = {select[index][0].target.attname: index for index in info["select_fields"]}
    columns |= annotations
    key = columns[model._meta.pk_fields[0].attname]
    related = [
        (_model_maker(each, select, {}), each) for each in info.get("related_klass_infos", ())
    ]

    def make(row: Sequence[Any]) -> Any:
        if row[key] is None:  # An outer join has found no row.
            return None
        made = model.__new__(model)
        made.__dict__ = {name: row[index] for name, index in columns.items()}
        made._state = ModelState()
        made._state.adding, made._state.db = False, DEFAULT_DB_ALIAS
        for make_related, relation in related:
            other = make_related(row)
            relation["local_setter"](made, other)
            if other is not None:
                relation["remote_setter"](other, made)
        return made

    return make


@cache
def _insert_statement(model: Any, vendor: str, ignore_conflicts: bool) -> tuple[list[Any], str]:
    quote, meta = connections[DEFAULT_DB_ALIAS].ops.quote_name, model._meta
    fields = [each for each in meta.concrete_fields if each is not meta.auto_field]
    columns = ", ".join(quote(each.column) for each in fields)
    values = ", ".join(["%s"] * len(fields))
    sql = f"INSERT INTO {quote(meta.db_table)} ({columns}) VALUES ({values})"
    if ignore_conflicts:
        sql += " ON CONFLICT DO NOTHING"
    if meta.auto_field and vendor == "postgresql":
        sql += f" RETURNING {quote(meta.auto_field.column)}"
    return fields, sql
