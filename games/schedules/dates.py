"""Dates and times as people and spreadsheets spell them. None is guessed."""

import re
from datetime import UTC, datetime, time, timedelta, tzinfo
from datetime import timezone as fixed_zone
from enum import StrEnum

from dateutil import parser
from django.core.exceptions import ValidationError
from django.forms.utils import from_current_timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.engine.spellings import plain
from games.models.challenge import check_year

_MONTHS = {
    "янв": "Jan", "фев": "Feb", "мар": "Mar", "апр": "Apr", "ма[йя]": "May", "июн": "Jun",
    "июл": "Jul", "авг": "Aug", "сен": "Sep", "окт": "Oct", "ноя": "Nov", "дек": "Dec",
}  # fmt: skip
_FILLER = re.compile(
    r"(?<![а-я])(?:г|года?|в|пн|вт|ср|чт|пт|сб|вс|понедельник|вторник|среда|четверг|пятница"
    r"|суббота|воскресенье)(?![а-я])\.?",
    re.IGNORECASE,
)
_NUMERIC = re.compile(r"(?<![\d:])(\d{1,4})([./-]) ?(\d{1,2})\2 ?(\d{1,4})(?![\d:])\.?")
_SERIAL = re.compile(r"\d{5}(?:[.,]\d+)?")
_DAY_ZERO = datetime(1899, 12, 30)  # noqa: DTZ001
# They differ in every part, which shows what a text leaves out.
_DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 3, 1))  # noqa: DTZ001


class Order(StrEnum):
    """How to take a date such as 03/04/2027."""

    UNKNOWN = ""
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


def read_moment(text: str, order: Order, *, ends: bool = False) -> datetime:
    """Raises `ValidationError`. A bare day means its start or, if it `ends`, its end."""
    try:
        moment, has_time = _parse(plain(text[:100]).strip(), order)
    except (ValueError, ArithmeticError):
        raise ValidationError(_("That is not a whole date. Write it as 2027-04-03.")) from None
    check_year(moment)
    if ends and not has_time:
        moment += timedelta(days=1)
    return from_current_timezone(moment).astimezone(UTC)


def _parse(text: str, order: Order) -> tuple[datetime, bool]:
    """The moment, and whether its time of day was given."""
    if _SERIAL.fullmatch(text):  # A spreadsheet's own count of days.
        moment = _DAY_ZERO + timedelta(minutes=round(float(text.replace(",", ".")) * 24 * 60))
        return moment, not text.isdigit()
    text = _FILLER.sub(" ", text)
    for start, month in _MONTHS.items():
        text = re.sub(rf"(?<![а-я]){start}[а-я]*\.?", month, text, flags=re.IGNORECASE)
    # dateutil reads UTC+3 as POSIX does, which is three hours behind.
    text = re.sub(r"(?i)\b(?:UTC|GMT) ?(?=[+-]\d)", "", text)
    if numeric := _NUMERIC.search(text):
        text = f"{_in_iso(numeric, order)} {text[: numeric.start()]}{text[numeric.end() :]}"
    elif not re.search(r"(?i)[a-z]{3}|^\d{8}(?!\d)", text):
        raise ValueError(text)
    one, other = (parser.parse(text, default=each, tzinfos=_zone) for each in _DEFAULTS)
    if one.date() != other.date():
        raise ValueError(text)
    has_time = one.hour == other.hour
    return (one if has_time else datetime.combine(one.date(), time.min, one.tzinfo)), has_time


def _in_iso(numeric: re.Match[str], order: Order) -> str:
    first, separator, second, third = numeric.groups()
    if len(first) == 4:
        return f"{first}-{second:0>2}-{third:0>2}"
    if len(third) != 4 and (len(third) != 2 or (separator == "-" and not order)):
        raise ValueError(numeric[0])  # 27-04-03 may have its year at either end.
    year, day, month = int(third) + 2000 * (len(third) == 2), int(first), int(second)
    is_day_first = separator == "." or order is Order.DAY_FIRST  # Dots are never month first.
    if not is_day_first and (order is Order.MONTH_FIRST or month > 12):
        day, month = month, day
    elif not is_day_first and day <= 12 and day != month:
        one, other = (
            date_format(datetime(year, *each, tzinfo=UTC), "j E")
            for each in ((month, day), (day, month))
        )
        message = _("That may be %(one)s or %(other)s. Say whether the day or the month is first.")
        raise ValidationError(message % {"one": one, "other": other})
    return f"{year}-{month:02}-{day:02}"


def _zone(name: str | None, offset: int | None) -> tzinfo | None:
    """A zone's name is refused, since most of them stand for several."""
    if offset is not None:
        return fixed_zone(timedelta(seconds=offset))
    if name:
        raise ValueError(name)
    return None
