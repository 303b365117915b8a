"""The scene of games under way: the leaders' boards, and everyone's progress."""

import json
from collections.abc import Collection, Sequence
from datetime import datetime
from functools import partial
from math import ceil
from typing import Any, NamedTuple

from django.db.models import Case, F, When
from django.utils import timezone
from django.utils.translation import gettext as _

from games import engine
from games.models import Attempt, Challenge, Phase, Ruling
from games.play import action_log, live
from games.races.invitational import MAX_RACERS

from .scenes import MOST_ROWS, Heading, Scene, Timer, columns

# These lengths are in rem, and follow static/css/stage.css. The screen is 96 by 54.
_WIDTH, _LIST_WIDTH, _HEIGHT, _CAPTION, _GAP = 91, 26, 43, 4, 2
_CARD_SHAPE = 0.8
_READABLE_CARD = 3.3
_MOST_BOARDS = 4
_LEAD_TO_REPLACE = 3
"""A board stays until another is this many cards ahead, so that the picture does not flicker."""


class Lane(NamedTuple):
    rank: int | None
    attempt: Attempt


def scene(
    heading: Heading,
    challenge: Challenge,
    by: engine.Ranking,
    *,
    delay: int | None,
    showing: Collection[str],
    bots_apart: bool,
) -> Scene:
    """`delay` is how late the cards are, and `showing` has the ids of the boards on the screen."""
    now = timezone.now()
    lanes = _lanes(challenge, by, bots_apart=bots_apart)
    boards = _boards(challenge.rules, lanes, delay, showing, now) if delay is not None else {}
    is_listed = not boards or len(boards["boards"]) < len(lanes)
    is_open = challenge.policy.has_race or challenge.phase is Phase.OPEN
    context = {
        **boards,
        **(_list(lanes, challenge, is_beside_boards=bool(boards)) if is_listed else {}),
        "game": challenge.rules,
        "delay": delay,
        "by_moves": by is engine.Ranking.MOVES,
        "timer": Timer(_("Time left"), challenge.closes_at if is_open else challenge.final_at),
    }
    return Scene("playing", heading, context)


def _lanes(challenge: Challenge, by: engine.Ranking, *, bots_apart: bool) -> list[Lane]:
    """The best games as they would rank if they all ended now."""
    games = challenge.attempts.filter(ranked=True).exclude(ruling=Ruling.VOID)
    win = Case(When(status=engine.Status.WON.value, then=F(f"{by}_order"))).asc(nulls_last=True)
    groups = ("by_bot", "withheld") if bots_apart else ("withheld",)
    ordered = games.select_related("player").order_by(*groups, win, "-progress", "moves", "player")
    attempts = list(ordered[:MAX_RACERS])
    ranked = [
        each
        for each in attempts
        if each.moves > each.redeals and not each.withheld
        if not bots_apart or each.by_bot == attempts[0].by_bot
    ]
    ranks = dict(zip(ranked, engine.ranks([_order(each, by) for each in ranked]), strict=True))
    return sorted((Lane(ranks.get(each), each) for each in attempts), key=lambda it: not it.rank)


def _order(attempt: Attempt, by: engine.Ranking) -> int:
    facts = {name: getattr(attempt, name) for name in ("moves", "time_ms", "progress")}
    return engine.result_order(by, status=engine.Status(attempt.status), **facts)


def _list(lanes: Sequence[Lane], challenge: Challenge, *, is_beside_boards: bool) -> dict[str, Any]:
    """The leaders by name, and one thin bar for each of the rest."""
    fit, fit_with_bars = (10, 8) if is_beside_boards else (MOST_ROWS, 30)
    named = lanes if len(lanes) <= fit else lanes[:fit_with_bars]
    rest = [each.attempt.progress for each in lanes[len(named) :]]
    cards = challenge.rules.cards
    bars = "".join(f"M{x}.1 {cards}v-{max(1, each)}h.8V{cards}z" for x, each in enumerate(rest))
    total = (
        len(lanes) if len(lanes) < MAX_RACERS else challenge.attempts.filter(ranked=True).count()
    )
    return {
        "lanes": named,
        **({"size": "beside", "down": len(named)} if is_beside_boards else columns(len(named))),
        "more": total - len(named),
        "bars": bars,
        "bars_box": f"0 0 {max(len(rest), 20)} {cards}",
    }


def _boards(
    game: engine.DeclaredGame,
    lanes: Sequence[Lane],
    delay: int,
    showing: Collection[str],
    now: datetime,
) -> dict[str, Any]:
    def shown_ms(lane: Lane) -> int:
        return lane.attempt.elapsed_ms(now) - 1000 * delay

    def claim(lane: Lane) -> tuple[bool, bool, int]:
        attempt = lane.attempt
        is_under_way = attempt.is_playing or shown_ms(lane) < attempt.time_ms
        is_active = attempt.active_at > now - live.IDLE
        head_start = _LEAD_TO_REPLACE * (attempt.pk in showing)
        return is_under_way, is_active, attempt.progress + head_start

    candidates = [each for each in lanes if not delay or shown_ms(each) >= 0]
    if not candidates:
        return {}
    count, across = _layout(game, len(candidates), len(lanes))
    chosen = sorted(candidates, key=claim, reverse=True)[:count]
    # A board keeps its place on the screen when its player is overtaken.
    chosen.sort(key=lambda lane: lane.attempt.player_id)
    boards = [
        (lane, _board_at(lane.attempt, shown_ms(lane)) if delay else lane.attempt.board)
        for lane in chosen
    ]
    return {"boards": boards, "across": across, "declaration": json.dumps(game.declaration)}


def _layout(game: engine.DeclaredGame, boards: int, players: int) -> tuple[int, int]:
    """How many boards to show, and how many side by side. Two are shown however small."""

    def card_width(count: int, across: int) -> float:
        width = (_WIDTH - (count < players) * _LIST_WIDTH) / across - _GAP
        height = _HEIGHT / ceil(count / across) - _CAPTION
        return min(width / game.columns, height / game.rows * _CARD_SHAPE)

    best = {
        count: max(range(1, count + 1), key=partial(card_width, count))
        for count in range(1, min(boards, _MOST_BOARDS) + 1)
    }
    return max(each for each in best.items() if each[0] <= 2 or card_width(*each) >= _READABLE_CARD)


def _board_at(attempt: Attempt, time_ms: int) -> str:
    actions = (action for action, at_ms in action_log.read(attempt) if at_ms <= time_ms)
    return engine.format_board(attempt.opening_position().replay(actions).board)
