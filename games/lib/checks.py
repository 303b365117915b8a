"""The warnings that `check --deploy` gives about SameDeal's own settings."""

from typing import Any

from django.conf import settings
from django.core import checks


def deployment(**options: Any) -> list[checks.CheckMessage]:
    problems = {
        "SAMEDEAL_RATE_LIMITS is off.": not settings.RATE_LIMITS,
        "SAMEDEAL_TRUSTED_PROXIES lets any caller choose their own address.": any(
            network.prefixlen == 0 for network in settings.TRUSTED_PROXIES
        ),
        "SAMEDEAL_PUBLIC_URL is not https, or SAMEDEAL_TRUSTED_PROXIES is not set.": (
            not settings.SECURE_SSL_REDIRECT
        ),
    }
    return [
        checks.Warning(problem, id=f"samedeal.W{number:03}")
        for number, (problem, is_found) in enumerate(problems.items(), start=1)
        if is_found
    ]
