import pytest

from games.clubs import clubs
from games.players.guests import create_guest


@pytest.fixture
def owner(db):
    return clubs.create_club(create_guest("Olga"), "The Hidden Ones")


@pytest.fixture
def admit(owner):
    return lambda name: clubs.join(create_guest(name), owner.club.invitation)
