"""What `check --deploy` says about SameDeal's own settings."""

from typing import Any

from django.conf import settings
from django.core import checks


def deployment(**options: Any) -> list[checks.CheckMessage]:
    faults = {
        "SAMEDEAL_RATE_LIMITS is off.": not settings.RATE_LIMITS,
        "SAMEDEAL_TRUSTED_PROXIES lets any caller choose their own address.": any(
            network.prefixlen == 0 for network in settings.TRUSTED_PROXIES
        ),
        "SAMEDEAL_PUBLIC_URL is not https, or SAMEDEAL_TRUSTED_PROXIES is not set.": (
            not settings.SECURE_SSL_REDIRECT
        ),
    }
    return [
        checks.Warning(fault, id=f"samedeal.W{number:03}")
        for number, (fault, is_found) in enumerate(faults.items(), start=1)
        if is_found
    ]
