"""The ranges in pyproject.toml, against the pins and against what the code imports."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.processes import ROOT

OUR_PACKAGES = {"config", "games", "leaderboard"}
INTERNALS_USED = {
    *("autobahn", "channels", "daphne", "django", "django-ninja", "django-tasks"),
    *("django-tasks-db", "llvmlite", "numba", "throttled-py", "twisted"),
}
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
RANGES = {
    canonicalize_name(each.name): each.specifier
    for each in map(Requirement, PROJECT["dependencies"])
}


def having(operator):
    return {name for name, bounds in RANGES.items() if operator in (b.operator for b in bounds)}


def test_every_dependency_is_pinned_within_its_range():
    lines = (ROOT / "requirements.txt").read_text("utf-8").splitlines()
    pins = [each.partition(" ")[0].split("==") for each in lines if each[:1].isalnum()]
    assert RANGES.keys() <= {name for name, _ in pins}
    assert [(name, pin) for name, pin in pins if name in RANGES and pin not in RANGES[name]] == []


def test_every_dependency_has_a_lower_bound():
    assert having(">=") == RANGES.keys()


def test_libraries_whose_internals_are_used_have_an_upper_bound():
    assert having("<") >= INTERNALS_USED


def test_every_imported_library_is_a_dependency():
    modules = set()
    for package in OUR_PACKAGES:
        for path in (ROOT / package).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(node, ast.Import):
                    modules.update(alias.name for alias in node.names)
                elif isinstance(node, ast.ImportFrom) and not node.level:
                    modules.add(node.module)
    libraries = {name.partition(".")[0] for name in modules} - sys.stdlib_module_names
    providers = packages_distributions()
    assert [
        library
        for library in sorted(libraries - OUR_PACKAGES)
        if not RANGES.keys() & set(map(canonicalize_name, providers[library]))
    ] == []
