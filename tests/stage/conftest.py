from tests.tournaments.conftest import in_club, owner  # noqa: F401
