"""The key that signs sessions and links. Every process of a site must have the same one."""

from django.conf import settings

from games.lib import database

from .models import SiteKey


def site_key() -> str:
    """The data folder's key or, on PostgreSQL, the one that the first server stored there."""
    own = str(settings.SECRET_KEY)
    if not database.is_postgresql():
        return own
    return SiteKey.objects.get_or_create(pk=1, defaults={"key": own})[0].key
