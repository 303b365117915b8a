import pytest

from tests.support.data import browser_client, make_organiser


@pytest.fixture
def organiser(db):
    return make_organiser()


@pytest.fixture
def desk(organiser):
    """The browser of an organiser, who is no superuser."""
    return browser_client(organiser)
