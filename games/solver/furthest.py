"""What to play when no win is found."""

import time

from games.engine import Board, Game, Move
from games.engine.game import relocate

_WIDTH = 60
_DEPTH = 80


def furthest(game: Game, board: Board, *, seconds: float = 0.3) -> tuple[Move, ...]:
    """The moves that make the most progress, as far as a small beam search can tell.

    Where progress is equal, it prefers moves after which a redeal is allowed.
    """
    deadline = time.monotonic() + seconds
    layer: dict[Board, tuple[Move, ...]] = {board: ()}
    seen, best = {board}, (game.progress(board), False, 0, layer[board])
    for depth in range(1, _DEPTH + 1):
        reached = {
            after: (*moves, move)
            for before, moves in layer.items()
            for move in game.legal_moves(before)
            if (after := relocate(before, move)) not in seen
        }
        worth = {after: (game.progress(after), game.is_stuck(after)) for after in reached}
        for after, (progress, is_stuck) in worth.items():
            frees_redeal = is_stuck and not game.redeals_at_any_time
            best = max(best, (progress, frees_redeal, -depth, reached[after]))
        alive = (after for after in reached if not worth[after][1])
        layer = {after: reached[after] for after in sorted(alive, key=worth.__getitem__)[-_WIDTH:]}
        seen.update(layer)
        if time.monotonic() > deadline:
            break
    return best[-1]
