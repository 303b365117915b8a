"""What is logged, and how."""

import logging
import re
import time
from typing import Any

_SPELL_SECONDS = 10
_LINES_A_SPELL = 5
_SECRET_PATH = re.compile(r"(/setup/|/account/reset/)\S+")


class Repeats(logging.Filter):
    """Lets a warning through a few times in each spell, so that an outage cannot fill the disk."""

    def __init__(self) -> None:
        super().__init__()
        self._spells: dict[tuple[object, ...], tuple[float, int]] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING:
            return True
        topic = getattr(record, "topic", record.exc_info and record.exc_info[0])
        kind = (record.pathname, record.lineno, topic)
        began, count = self._spells.get(kind, (-_SPELL_SECONDS, 0))
        if time.monotonic() - began >= _SPELL_SECONDS:
            if count > _LINES_A_SPELL:
                record.msg = f"{record.msg} (earlier ones left out: {count - _LINES_A_SPELL})"
            began, count = time.monotonic(), 0
        self._spells[kind] = began, count + 1
        return count < _LINES_A_SPELL


def mask_links(record: logging.LogRecord) -> bool:
    """Django logs a failed request's path, and these paths are as good as passwords."""
    if hasattr(record, "request"):
        record.msg, record.args = _SECRET_PATH.sub(r"\1…", record.getMessage()), ()
    return True


def configuration(level: str) -> dict[str, Any]:
    line = "%(asctime)s %(levelname)s %(name)s[%(process)d]: %(message)s"
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"plain": {"format": line}},
        "filters": {"repeats": {"()": Repeats}},
        "handlers": {
            "stderr": {
                "class": "logging.StreamHandler",
                "formatter": "plain",
                "filters": [mask_links, "repeats"],
            }
        },
        "root": {"handlers": ["stderr"], "level": "WARNING"},
        "loggers": {
            "games": {"level": level.upper()},
            "django": {"handlers": [], "level": "WARNING"},
            "django.request": {"level": "ERROR"},
            "django.security.DisallowedHost": {"level": "CRITICAL"},  # Its error page has the fix.
        },
    }
