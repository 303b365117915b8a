"""Parsing dates and times as people and spreadsheets write them. An ambiguous one is refused."""

import re
from datetime import UTC, date, datetime, time, timedelta, tzinfo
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
_FILLER_WORDS = re.compile(
    r"(?<![а-я])(?:г|года?|в|пн|вт|ср|чт|пт|сб|вс|понедельник|вторник|среда|четверг|пятница"
    r"|суббота|воскресенье)(?![а-я])\.?",
    re.IGNORECASE,
)
_NUMERIC = re.compile(r"(?<![\d:])(\d{1,4})([./-]) ?(\d{1,2})\2 ?(\d{1,4})(?![\d:])\.?")
_TIME = re.compile(
    r"(?i)\d{1,2}(?::\d\d(?::\d\d(?:\.\d+)?)?|(?= ?[ap]\.?m))(?: ?[ap]\.?m\.?)?"
    r"(?: ?[+-]\d\d?(?::?\d\d)?)?"
)
_BARE_TIME = re.compile(rf"{_TIME.pattern}|\d\d?\.\d\d")
_TIME_RANGE = re.compile(r"(?<![T:\d])\d{1,2}:\d\d ?- ?\d")
_SERIAL_DATE = re.compile(r"\d{5}(?:[.,]\d+)?")
_SERIAL_EPOCH = datetime(1899, 12, 30)  # noqa: DTZ001
# Text is parsed with each of these defaults. Where the results differ, the text omits that part.
_DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 3, 1))  # noqa: DTZ001


class Order(StrEnum):
    """How to read an ambiguous date such as 03/04/2027."""

    UNKNOWN = ""
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


def read_datetime(
    text: str, order: Order, *, on: date | None = None, ends: bool = False
) -> datetime:
    """Parse a date and time, or raise `ValidationError`.

    A date without a time means the start of that day, or its end if `ends` is true. A time without
    a date is on the day `on`.
    """
    text = re.sub(r"(?i)\b(?:МСК|MSK)\b", "+03:00", plain(text[:100]).strip())
    if on and _BARE_TIME.fullmatch(text):
        text = f"{on} {text}"
    text, is_midnight = re.subn(r"(?<![\d:.])24:00(?::00)?(?![\d:])", "00:00", text)
    try:
        moment, has_time = _parse(text, order)
    except (ValueError, ArithmeticError):
        raise ValidationError(
            _("Write one whole date, as 2027-04-03 or 2027-04-03 18:00.")
        ) from None
    check_year(moment)
    if is_midnight or (ends and not has_time):
        moment += timedelta(days=1)
    return from_current_timezone(moment).astimezone(UTC)


def _parse(text: str, order: Order) -> tuple[datetime, bool]:
    """Return the parsed value, and whether the text gave a time of day."""
    if _SERIAL_DATE.fullmatch(text):  # Spreadsheets store a date as a count of days.
        moment = _SERIAL_EPOCH + timedelta(minutes=round(float(text.replace(",", ".")) * 24 * 60))
        return moment, not text.isdigit()
    if _TIME_RANGE.search(text):  # 10:00-12:00 would be taken for a time with an offset.
        raise ValueError(text)
    text = _FILLER_WORDS.sub(" ", text)
    for start, month in _MONTHS.items():
        text = re.sub(rf"(?<![а-я]){start}[а-я]*\.?", month, text, flags=re.IGNORECASE)
    # dateutil follows POSIX in reading UTC+3 as three hours behind UTC, so keep only the offset.
    text = re.sub(r"(?i)\b(?:UTC|GMT) ?(?=[+-]\d)", "", text)
    # dateutil also accepts stray numbers, so check that each is part of the date or the time.
    if numeric := _NUMERIC.search(text):
        rest = text[: numeric.start()] + text[numeric.end() :]
        rest = re.sub(r"^[\s,]+(\d\d?)\.(\d\d)$", r" \1:\2", rest)
        is_unambiguous = not re.search(r"\d", _TIME.sub("", rest))
        text = f"{_to_iso(numeric, order)} {rest}"
    else:
        shape = re.sub(r"[^\d\s-]+", "a", _TIME.sub("", text))
        lengths = sorted(map(len, re.findall(r"\d+", shape)))
        is_unambiguous = lengths in ([8], [1, 4], [2, 4]) or bool(
            re.fullmatch(r"\d\d?-a-\d\d *", shape)
        )
    if not is_unambiguous:
        raise ValueError(text)
    one, other = (parser.parse(text, default=each, tzinfos=_zone) for each in _DEFAULTS)
    if one.date() != other.date():
        raise ValueError(text)
    has_time = one.hour == other.hour
    return (one if has_time else datetime.combine(one.date(), time.min, one.tzinfo)), has_time


def _to_iso(numeric: re.Match[str], order: Order) -> str:
    first, separator, second, third = numeric.groups()
    if len(first) == 4:
        return f"{first}-{second:0>2}-{third:0>2}"
    if len(third) != 4 and (len(third) != 2 or (separator == "-" and not order)):
        raise ValueError(numeric[0])  # 27-04-03 may have its year at either end.
    year, day, month = int(third) + 2000 * (len(third) == 2), int(first), int(second)
    # A dotted date is never month first.
    is_day_first = separator == "." or order is Order.DAY_FIRST
    if not is_day_first and (order is Order.MONTH_FIRST or month > 12):
        day, month = month, day
    elif not is_day_first and day <= 12 and day != month:
        one, other = (
            date_format(datetime(year, *each, tzinfo=UTC), "j E")
            for each in ((month, day), (day, month))
        )
        message = _("That may be %(one)s or %(other)s. Say whether the day or the month is first.")
        raise ValidationError(message % {"one": one, "other": other}, code="ambiguous")
    return f"{year}-{month:02}-{day:02}"


def _zone(name: str | None, offset: int | None) -> tzinfo | None:
    """Accept an offset, but refuse a zone's abbreviation, since most of them are ambiguous."""
    if offset is not None:
        return fixed_zone(timedelta(seconds=offset))
    if name:
        raise ValueError(name)
    return None
