import pytest

from games.players.guests import create_guest


@pytest.fixture
def ada(db):
    return create_guest("Ada")


@pytest.fixture
def bob(db):
    return create_guest("Bob")


@pytest.fixture
def cat(db):
    return create_guest("Cat")
