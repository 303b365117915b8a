"""A program written against any release keeps working."""

import pytest

from tests.releases import interface, kept

VERSIONS = sorted(path.stem for path in interface.KEPT.glob("*.txt"))


def test_the_latest_kept_release_has_its_interface_kept_too():
    assert kept.VERSIONS[-1] in VERSIONS


@pytest.mark.parametrize("version", VERSIONS)
def test_nothing_that_was_released_has_gone(version):
    assert interface.breaks(interface.kept(version), interface.current()) == []


@pytest.mark.parametrize(
    ("later", "is_a_break"),
    [
        (lambda game, seed="1", *, quick=False: None, False),
        (lambda game="maze", seed="1": None, False),
        (lambda game: None, True),
        (lambda game, code="1": None, True),
        (lambda game, *, seed="1": None, True),
        (lambda game, seed: None, True),
        (lambda game, seed="1", *, size: None, True),
    ],
)
def test_which_changes_of_a_function_are_breaks(later, is_a_break):
    released = set(interface.describe("deal", lambda game, seed="1": None))
    assert bool(interface.breaks(released, set(interface.describe("deal", later)))) == is_a_break
