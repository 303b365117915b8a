"""Solving every position of a game. What is found for one is passed to those next to it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from games.engine import Board, Game, Move, Outcome
from games.engine.game import relocate

from .clock import budget
from .search import DEFAULT_MEMORY, solve_by
from .solution import Solution

_UNKNOWN = Solution(Outcome.UNKNOWN)


def review(
    game: Game,
    boards: Sequence[Board],
    *,
    seconds: float = 10,
    memory: int = DEFAULT_MEMORY,
    opening: Solution = _UNKNOWN,
    nodes: int | None = None,
) -> list[Solution]:
    """A solution for each of a game's boards. `opening` is what is known of the first.

    `nodes` replaces `seconds` as it does in `solve`.
    """
    clock, seconds = budget(seconds, nodes)
    deadline = clock.now() + seconds
    notes = _Notes(game, boards)
    notes.learn(boards[0], opening)

    def search(targets: list[Board], until: float) -> None:
        for done, board in enumerate(targets):
            share = (until - clock.now()) / (len(targets) - done)
            before = notes[board]
            if share > 0 and not before.is_settled:
                known = before.moves if before.outcome is Outcome.SOLVED else None
                notes.learn(board, solve_by(clock, game, board, share, memory, known=known))

    # The first pass starts from the end of the game, where solving is quick. The other two spend
    # the remaining time on the moves that seem to have been mistakes.
    search(list(dict.fromkeys(reversed(boards))), deadline - seconds / 2)
    search(list(dict.fromkeys(notes.in_doubt())), deadline - seconds / 4)
    search(list(dict.fromkeys(notes.in_doubt())), deadline)
    return [notes[board] for board in boards]


class _Notes:
    """What is known of each board, kept consistent across the moves that join them."""

    def __init__(self, game: Game, boards: Sequence[Board]) -> None:
        self._known = dict.fromkeys(boards, _UNKNOWN)
        self._moves = [
            (before, move, after)
            for before, after in dict.fromkeys(pairwise(boards))
            for move in game.legal_moves(before)
            if relocate(before, move) == after
        ]
        self._touching: dict[Board, list[tuple[Board, Move, Board]]] = {b: [] for b in boards}
        for link in self._moves:
            self._touching[link[0]].append(link)
            self._touching[link[2]].append(link)
        if game.is_won(boards[-1]):
            self.learn(boards[-1], Solution(Outcome.SOLVED))

    def __getitem__(self, board: Board) -> Solution:
        return self._known[board]

    def learn(self, board: Board, found: Solution) -> None:
        news = [(board, found)]
        while news:
            board, found = news.pop()
            merged = _merge(self._known[board], found)
            if merged != self._known[board]:
                self._known[board] = merged
                for before, move, after in self._touching[board]:
                    if board == before:
                        news.append((after, _after(merged, move)))
                    elif merged.outcome is Outcome.SOLVED:
                        news.append((before, Solution(Outcome.SOLVED, (move, *merged.moves))))

    def in_doubt(self) -> Iterator[Board]:
        """The unsettled boards on both sides of each move that is not the best known."""
        for before, _, after in self._moves:
            old, new = self[before], self[after]
            is_best = new.outcome is Outcome.SOLVED and len(new.moves) < len(old.moves)
            if old.outcome is Outcome.SOLVED and not is_best:
                yield from (board for board in (after, before) if not self[board].is_settled)


def _after(before: Solution, move: Move) -> Solution:
    """What the solution for one board tells us about the board after this move."""
    if before.outcome is Outcome.UNWINNABLE:
        return before
    bound = max(before.lower_bound - 1, 0)
    if before.moves[:1] == (move,):
        return Solution(Outcome.SOLVED, before.moves[1:], bound)
    return Solution(Outcome.UNKNOWN, (), bound)


def _merge(old: Solution, new: Solution) -> Solution:
    if Outcome.UNWINNABLE in (old.outcome, new.outcome):
        return Solution(Outcome.UNWINNABLE)
    solved = [each for each in (old, new) if each.outcome is Outcome.SOLVED]
    best = min(solved, key=lambda each: len(each.moves), default=old)
    return replace(best, lower_bound=max(old.lower_bound, new.lower_bound))
