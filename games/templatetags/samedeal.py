"""Template helpers for clocks, moments and boards."""

from datetime import datetime
from typing import Any

from django import template
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html

from games.engine import GAP, Board, Game
from games.models import Attempt

register = template.Library()

_SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}


@register.filter
def duration(time_ms: int) -> str:
    """A finished time, to the tenth of a second: `4:07.3` or `1:04:07.3`."""
    return f"{_clock_face(time_ms)}.{time_ms // 100 % 10}"


@register.filter
def clock(attempt: Attempt) -> str:
    """An attempt's clock at this moment, in whole seconds."""
    return _clock_face(attempt.clock(timezone.now()))


@register.filter
def moment(value: datetime) -> str:
    """A time in the server's zone, which a script then turns into the reader's."""
    text = date_format(timezone.localtime(value), "j M Y, H:i T")
    return format_html('<time datetime="{}">{}</time>', value.isoformat(), text)


@register.inclusion_tag("games/still_board.html")
def still_board(game: Game, board: Board) -> dict[str, Any]:
    """A picture of a board, for pages without scripts."""
    return {"rows": [map(_face, row) for row in game.split_rows(board)]}


@register.inclusion_tag("games/still_board.html")
def still_row(cards: str) -> dict[str, Any]:
    return {"rows": [map(_face, cards.split())]}


def _face(card: str) -> dict[str, str] | None:
    if card == GAP:
        return None
    rank, suit = card[0], card[1]
    return {"card": card, "rank": rank.replace("T", "10"), "suit": suit, "sign": _SUIT_SIGNS[suit]}


def _clock_face(time_ms: int) -> str:
    minutes, seconds = divmod(time_ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
