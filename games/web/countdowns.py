"""Countdowns in pages. static/js/site.js keeps them running, and words them in the same way."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

_NEAR = timedelta(hours=1)
_FAR = timedelta(days=2)


@dataclass(frozen=True)
class Countdown:
    left: timedelta

    @classmethod
    def to(cls, moment: datetime) -> "Countdown":
        return cls(max(moment - timezone.now(), timedelta(0)))

    @property
    def is_near(self) -> bool:
        """Whether the page should also give the deadline's time of day."""
        return self.left < _NEAR

    @property
    def timer(self) -> str:
        left_ms = str(self.left // timedelta(milliseconds=1))
        return format_html('<strong data-countdown="{}" role="timer">{}</strong>', left_ms, self)

    def __str__(self) -> str:
        if self.left >= _FAR:
            days = self.left.days
            return ngettext("%(count)s day", "%(count)s days", days) % {"count": days}
        minutes, seconds = divmod(self.left // timedelta(seconds=1), 60)
        if self.is_near:
            return f"{minutes}:{seconds:02}"
        return _("%(hours)s h %(minutes)s min") % {"hours": minutes // 60, "minutes": minutes % 60}
