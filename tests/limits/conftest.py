import pytest

from games import limits


@pytest.fixture
def limits_on(settings):
    """The limits apply in this process, and nothing that earlier tests did counts."""
    settings.RATE_LIMITS = True
    limits._limiter.cache_clear()
    if line := limits.bus():
        line._client.flushdb()
