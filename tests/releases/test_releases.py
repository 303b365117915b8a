"""What any release stored opens whole, on SQLite and after a move to PostgreSQL."""

import tomllib

import pytest

from tests.releases import kept
from tests.support import sampling, services
from tests.support.processes import ROOT, Installation

pytestmark = pytest.mark.own_services


@pytest.fixture(params=kept.VERSIONS)
def version(request):
    return request.param


@pytest.fixture
def old(version, tmp_path):
    with Installation(tmp_path / "old", uses={}) as site:
        kept.unpack(version, site.data_dir)
        yield site


def test_this_release_is_among_those_kept():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert project["version"] in kept.VERSIONS


def test_it_opens_where_it_lies(version, old):
    kept.assert_whole(version, old)


@pytest.mark.parametrize("version", kept.VERSIONS if sampling.is_exhaustive else kept.VERSIONS[-1:])
def test_it_moves_to_postgresql_and_back(version, old, tmp_path):
    old.check("backup", tmp_path / "from-sqlite")
    with Installation(tmp_path / "moved", services.new_site()) as moved:
        moved.check("restore", tmp_path / "from-sqlite")
        moved.check("backup", tmp_path / "from-postgresql")
        kept.assert_whole(version, moved)
    with Installation(tmp_path / "back", uses={}) as back:
        back.check("restore", tmp_path / "from-postgresql")
        kept.assert_whole(version, back)
