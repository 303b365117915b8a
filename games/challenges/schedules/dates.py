"""Parsing dates and times as people and spreadsheets write them. An ambiguous one is refused."""

import re
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from datetime import timezone as fixed_zone
from enum import StrEnum

from dateutil import parser
from django.core.exceptions import ValidationError
from django.forms.utils import from_current_timezone
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.engine.spellings import plain
from games.models.challenge import check_year

from .grid import AutoConverted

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
_NUMERIC_TIME = re.compile(r"(?i)(\d\d?)(?:[.,](\d+))?(?: ?(?:h|ч\.?))?( ?[ap]\.?m\.?| ?\+.+)?")
_PAST_MIDNIGHT = re.compile(r"(?<![\d:.+-])(2[4-9]|3\d)(?=:\d\d)")
_TIME_RANGE = re.compile(r"(?<![T:\d])\d{1,2}:\d\d ?[-–—] ?\d")
_SERIAL_DATE = re.compile(r"\d{5}(?:[.,]\d+)?")
_SERIAL_EPOCH = datetime(1899, 12, 30)  # noqa: DTZ001
# Text is parsed with each of these defaults. Where the results differ, the text omits that part.
_DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 3, 1))  # noqa: DTZ001


class Order(StrEnum):
    """How to read an ambiguous date such as 03/04/2027."""

    UNKNOWN = ""
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


def read_datetime(text: str, order: Order, *, ends: bool = False) -> datetime:
    """Parse a date and time, or raise `ValidationError`.

    A date without a time means the start of that day, or its end if `ends` is true.
    """
    text, is_next_day = _PAST_MIDNIGHT.subn(lambda hour: f"{int(hour[0]) - 24:02}", _tidy(text))
    try:
        moment, has_time = _parse(text, order)
    except (ValueError, ArithmeticError):
        raise ValidationError(
            _("Write one whole date, as 2027-04-03 or 2027-04-03 18:00.")
        ) from None
    check_year(moment)
    if is_next_day or (ends and not has_time):
        moment += timedelta(days=1)
    if moment.tzinfo is None and moment.time() == time.min:
        # Summer time may skip or repeat a midnight, but the day still has one first moment.
        moment = timezone.make_aware(moment)
    return (moment if moment.tzinfo else from_current_timezone(moment)).astimezone(UTC)


def time_of_day(cell: str, *, may_be_date: bool = False) -> str | None:
    """If the cell holds only a time, return that in a form which can follow a date.

    Raises `ValidationError` for a number that can be read in two ways.
    """
    text = _tidy(cell)
    if not (number := _NUMERIC_TIME.fullmatch(text)):
        return text if _TIME.fullmatch(text) and not _TIME_RANGE.search(text) else None
    hours, digits, suffix = number.groups("")
    minutes = digits.ljust(2, "0")  # A spreadsheet drops the zero of 18.30.
    if hours == "0" and (len(digits) > 2 or minutes >= "60"):  # This is a fraction of a day.
        return "{}:{:02}".format(*divmod(round(float(f"0.{digits}") * 24 * 60), 60))
    if int(hours) > 24 or len(minutes) > 2 or minutes >= "60":
        raise ValidationError(_("Write a time as 18:30, or a whole date as 2027-04-03."))
    clock = f"{hours}:{minutes}"
    if digits == "5" or text in ("0.25", "0,25"):  # 18.5 may also be half past.
        raise ValidationError(_("That may be %s or a decimal. Write a time as 18:30.") % clock)
    month = int(minutes if isinstance(cell, AutoConverted) else digits or 0)
    if may_be_date and text == f"{hours}.{digits}" and int(hours) and 1 <= month <= 12:
        day = date_format(date(2000, month, int(hours)), "j E")
        message = _("That may be %(time)s or %(day)s. Write a time with a colon, or a whole date.")
        raise ValidationError(message % {"time": clock, "day": day})
    return clock + suffix


def _tidy(text: str) -> str:
    return re.sub(r"(?i)\b(?:МСК|MSK)\b", "+03:00", plain(text[:100]).strip())


def _parse(text: str, order: Order) -> tuple[datetime, bool]:
    """Return the parsed value, and whether the text gave a time of day."""
    if _SERIAL_DATE.fullmatch(text):  # Spreadsheets store a date as a count of days.
        moment = _SERIAL_EPOCH + timedelta(minutes=round(float(text.replace(",", ".")) * 24 * 60))
        return moment, not text.isdigit()
    if _TIME_RANGE.search(text):  # 10:00-12:00 would be taken for a time with an offset.
        raise ValidationError(_("Put the start and the end in columns of their own."))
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
