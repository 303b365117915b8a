"""A pytest plugin that decides which tests run, in what order, and in how many processes."""

import os
from pathlib import Path

import pytest

from tests.support import sampling, services

_DATABASE_FIXTURES = {"db", "transactional_db", "installation", "empty_installation", "site"}
# These folders hold the longest files. Starting them first keeps every process busy to the end.
_SLOW_FOLDERS = ["deploy", "browser", "faults", "cluster", "commands", "releases", "web", "server"]


def pytest_addoption(parser):
    parser.addoption(
        "--exhaustive", action="store_true", help="Run sampled checks on all of their cases."
    )


def pytest_configure(config):
    sampling.is_exhaustive = config.getoption("exhaustive")


def pytest_xdist_auto_num_workers(config):
    """A file's tests all run in one process, so a single file needs no extra processes."""
    paths = {Path(argument.partition("::")[0]) for argument in config.args}
    if len(paths) == 1 and paths.pop().is_file():
        return 0
    # Tests often wait for a server, so there is one more process than there are cores.
    return min((os.cpu_count() or 1) + 1, 8)


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    yield
    if services.IS_ON_POSTGRESQL:
        left_out = [item for item in items if not _repeats_on_postgresql(item)]
        config.hook.pytest_deselected(items=left_out)
        items[:] = filter(_repeats_on_postgresql, items)
    items.sort(key=_place_in_order)


def _repeats_on_postgresql(item):
    markers = {marker.name for marker in item.iter_markers()}
    if markers & {"own_services", "database_independent"}:
        return False
    if "browser" in item.fixturenames:
        return "both_databases" in markers
    return "django_db" in markers or bool(_DATABASE_FIXTURES & set(item.fixturenames))


def _place_in_order(item):
    folder = item.path.parent.name
    rank = _SLOW_FOLDERS.index(folder) if folder in _SLOW_FOLDERS else len(_SLOW_FOLDERS)
    return rank, item.path
