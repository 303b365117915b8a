"""What SameDeal offers to programs, as a set of one-line facts. docs/design.md says what counts.

Each release keeps its facts in interfaces/, and every later release must still state them all.
"""

import inspect
import re
from enum import Enum
from importlib import import_module
from pathlib import Path
from typing import get_args

import msgspec
from django.core.management import get_commands, load_command_class
from django.db import models
from django.urls import URLResolver, get_resolver

from config.api import api
from games.background import perform
from games.jobs.queue import LANES, Job
from games.lib import events
from games.players.sessions import SessionStore
from games.realtime import protocol, routing

KEPT = Path(__file__).parent / "interfaces"
ROOT = Path(__file__).parents[2]
REQUIRES = "requires "
"""Begins a fact about what a caller must give. A later release may drop one, but not add one."""
_OUR_PACKAGES = ("config", "games", "leaderboard")
_ENTRY_POINTS = ("config.asgi.application", "config.cli.main")


def current():
    parts = (_python, _commands, _settings, _pages, _api, _sockets, _stored_names)
    return {fact for part in parts for fact in part()}


def kept(version):
    return set((KEPT / f"{version}.txt").read_text("utf-8").splitlines())


def keep(version):
    (KEPT / f"{version}.txt").write_text("".join(f"{each}\n" for each in sorted(current())))


def breaks(released, now):
    """What a program that was written against the released facts would trip over."""
    gone = {fact for fact in released - now if not fact.startswith(REQUIRES)}
    required = {fact for fact in now - released if fact.startswith(REQUIRES)}
    added = {fact for fact in required if fact.removeprefix(REQUIRES).split(": ")[0] in released}
    return sorted([*(f"gone: {each}" for each in gone), *(f"new: {each}" for each in added)])


def describe(name, value):
    """The facts about a Python object: that it exists, its parameters, and its public members."""
    yield name
    if inspect.isclass(value):
        yield from _members(name, value)
    elif inspect.isroutine(value):
        yield from _parameters(name, value)


def _python():
    for module in map(import_module, ("games.engine", "games.solver", "games.models")):
        for name in module.__all__:
            yield from describe(f"python {module.__name__}.{name}", getattr(module, name))
    for path in _ENTRY_POINTS:
        module, _, name = path.rpartition(".")
        yield from describe(f"python {path}", getattr(import_module(module), name))


def _members(name, cls):
    ours = [each for each in cls.__mro__ if each.__module__.partition(".")[0] in _OUR_PACKAGES]
    if issubclass(cls, Enum):
        yield from (f"{name}.{each.name} = {each.value!r}" for each in cls)
    elif issubclass(cls, models.Model):
        queryset = type(cls._default_manager.all())
        yield from _members(f"{name}.objects", queryset)
    elif any({"__init__", "__new__"} & vars(each).keys() for each in ours):
        yield from _parameters(name, cls)
    if issubclass(cls, Exception):
        yield from (f"{name} is a {base.__name__}" for base in cls.__mro__[1:-2])
    for each in ours:
        for member in {*vars(each), *inspect.get_annotations(each)}:
            if not member.startswith("_"):
                yield f"{name}.{member}"
                if inspect.isfunction(inspect.unwrap(vars(each).get(member))):
                    yield from _parameters(f"{name}.{member}", getattr(cls, member))


def _parameters(name, function):
    for position, each in enumerate(inspect.signature(function).parameters.values()):
        if each.name == "self":
            continue
        yield f"{name}: takes {each.name}"
        if each.kind <= each.POSITIONAL_OR_KEYWORD:
            yield f"{name}: takes {each.name} at {position}"
        if each.default is each.empty and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            yield f"{REQUIRES}{name}: {each.name}"


def _commands():
    for command, app in get_commands().items():
        if app not in _OUR_PACKAGES:
            continue
        yield (name := f"command {command}")
        for action in load_command_class(app, command).create_parser("", command)._actions:
            for flag in action.option_strings or [action.dest]:
                yield f"{name}: takes {flag}"
                yield from (f"{name}: takes {flag} {choice}" for choice in action.choices or ())
                if action.required:
                    yield f"{REQUIRES}{name}: {flag}"


def _settings():
    yield from (
        f"setting {name}" for name in vars(import_module("config.settings")) if name.isupper()
    )
    for path in (ROOT / "config").glob("*.py"):
        names = re.findall(r'"(SAMEDEAL_\w+|DATABASE_URL|REDIS_URL)"', path.read_text("utf-8"))
        yield from (f"environment {name}" for name in names)


def _pages(resolver=None, prefix="/"):
    for each in (resolver or get_resolver()).url_patterns:
        route = prefix + re.sub(r"<(\w+:)?\w+>", r"<\1>", str(each.pattern))
        if isinstance(each, URLResolver):
            yield from _pages(each, route)
        elif not route.startswith("/api/") and "(?P" not in route:
            yield f"route {route}"


def _api():
    schema = api.get_openapi_schema()
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            yield (name := f"api {method.upper()} {path}")
            yield f"{name}: is called {operation['operationId']}"
            for each in operation["parameters"]:
                yield f"{name}: takes {each['name']}"
                if each.get("required"):
                    yield f"{REQUIRES}{name}: {each['name']}"
    for title, shape in schema["components"]["schemas"].items():
        yield (name := f"schema {title}")
        yield from (
            f"{name}: has {each}" for each in [*shape.get("properties", ()), *shape.get("enum", ())]
        )
        if title.endswith("In"):
            yield from (f"{REQUIRES}{name}: {each}" for each in shape.get("required", ()))


def _sockets():
    routes = (str(each.pattern) for each in routing.websockets.routes)
    yield from (f"socket {re.sub(r'[?]P<[a-z_]+>', '', route)}" for route in routes if route)
    for message in get_args(inspect.signature(protocol.parse).return_annotation):
        yield (name := f"client message {message.__struct_config__.tag}")
        for each in msgspec.structs.fields(message):
            yield f"{name}: takes {each.name}"
            if each.required:
                yield f"{REQUIRES}{name}: {each.name}"
    for path in Path(protocol.__file__).parent.glob("*.py"):
        kinds = re.findall(r'\bframe\(\s*"(\w+)"', path.read_text("utf-8"))
        yield from (f"server message {kind}" for kind in kinds)
    yield from (f"rejection code {code}" for code in protocol.Code)


def _stored_names():
    """Names that lie in the database, or that travel between processes of different releases."""
    yield f"task {perform.module_path}"
    yield f"session salt {SessionStore().key_salt}"
    yield from (f"job {job}" for job in Job)
    yield from (f"lane {lane.name}" for lane in LANES)
    for kind in events.Event.__subclasses__():
        types = (each.__name__ for each in inspect.get_annotations(kind).values())
        yield f"event {kind.__name__}({', '.join(types)})"  # Its values travel in this order.
