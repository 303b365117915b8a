"""Rush Hour, a form of Gaps: build each row from 2 to K in one suit."""

from collections.abc import Set

from .cards import GAP, RANKS, Board, Card, of_rank, steps_up
from .game import Game

_TWOS = of_rank("2")
_NEXT_CARD = steps_up(RANKS[1:])


class RushHour(Game):
    name = "rush-hour"
    title = "Rush Hour"
    rows = 4
    columns = 13
    removed = of_rank("A")
    max_redeals = 3

    def fits(self, board: Board, gap: int) -> Set[Card]:
        if gap % self.columns == 0:
            return _TWOS
        card = _NEXT_CARD.get(board[gap - 1])
        return {card} if card else set()

    def progress(self, board: Board) -> int:
        return sum(map(_run_length, self.split_rows(board)))

    def is_won(self, board: Board) -> bool:
        return all(_run_length(row) == self.columns - 1 for row in self.split_rows(board))

    def redeal(self, board: Board, order: list[Card]) -> Board:
        runs = [row[: _run_length(row)] for row in self.split_rows(board)]
        left_out = self.removed.union(*runs)
        loose = (card for card in order if card not in left_out)
        places: list[Card] = []
        for run in runs:
            places += [*run, GAP]
            places += [next(loose) for _ in range(self.columns - len(run) - 1)]
        return tuple(places)


def _run_length(row: Board) -> int:
    if row[0] not in _TWOS:
        return 0
    length = 1
    while row[length] == _NEXT_CARD.get(row[length - 1]):
        length += 1
    return length
