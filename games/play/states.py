"""The `state` object, in which sockets and the API describe an attempt at one moment."""

from typing import TypedDict

from games.engine import Game
from games.models import Summary


class State(TypedDict):
    seq: int
    board: str | None
    status: str
    moves: int
    progress: int
    redeals: int
    redeals_left: int
    can_undo: bool
    time_ms: int


def build_state(game: Game, summary: Summary, time_ms: int, *, cards: bool) -> State:
    return {
        "seq": summary.seq,
        "board": summary.board if cards else None,
        "status": summary.status,
        "moves": summary.moves,
        "progress": summary.progress,
        "redeals": summary.redeals,
        "redeals_left": game.max_redeals - summary.redeals,
        "can_undo": summary.can_undo,
        "time_ms": time_ms,
    }
