"""Rush Hour's family, the forms of Gaps: build each row upwards in one suit."""

from collections.abc import Set
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from .cards import GAP, SUITS, Board, Card, of_rank, steps_up
from .errors import NotationError
from .game import DeclaredGame

_ACES = of_rank("A")
_TWOS = of_rank("2")


class Aces(StrEnum):
    """What the dealer does with the aces."""

    TAKEN_OUT = "taken-out"
    """They leave the table, and their places become the gaps."""
    MOVED_TO_FRONT = "moved-to-front"
    """They move to an extra first column, and their places become the gaps."""
    DEALT_IN_FRONT = "dealt-in-front"
    """They are dealt to an extra first column, each with a gap after it."""


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class RushHourGame(DeclaredGame):
    """A row for each suit, with one place more than its finished run needs."""

    family = "rush-hour"
    rows = len(SUITS)

    max_redeals: int
    redeals_at_any_time: bool = False
    aces: Aces = Aces.TAKEN_OUT
    random_gaps: bool = False
    """Whether a redeal leaves its gaps where the aces land, and not directly after the runs."""
    fills_from_right: bool = False
    """Whether a gap also takes the card one rank below the card on its right."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.random_gaps and not self.removed:
            raise ValueError(f"{self.name}: gaps fall at random only if the aces are taken out.")

    @cached_property
    def removed(self) -> frozenset[Card]:  # type: ignore[override]
        return _ACES if self.aces is Aces.TAKEN_OUT else frozenset()

    @cached_property
    def columns(self) -> int:  # type: ignore[override]
        return len(self.run_ranks) + 1

    @cached_property
    def run_ranks(self) -> str:
        return self.ranks[1:] if self.removed else self.ranks

    @cached_property
    def _row_starts(self) -> range:
        return range(0, self.rows * self.columns, self.columns)

    @cached_property
    def _above(self) -> dict[Card, Card]:
        return steps_up(self.run_ranks)

    @cached_property
    def _below(self) -> dict[Card, Card]:
        """An ace never moves, so a two has no entry."""
        return {high: low for low, high in steps_up(self.ranks[1:]).items()}

    def deal(self, seed: str) -> Board:
        cards = self.shuffled(seed)
        places = [GAP if card in _ACES else card for card in cards]
        if self.aces is Aces.TAKEN_OUT:
            return tuple(places)
        heads: list[Board] = [(card,) for card in cards if card in _ACES]
        if self.aces is Aces.DEALT_IN_FRONT:
            heads, places = [(*head, GAP) for head in heads], [c for c in places if c != GAP]
        return self._fill_rows(heads, places)

    def fits(self, board: Board, gap: int) -> Set[Card]:
        column = gap % self.columns
        if column == 0:
            return _TWOS
        cards = [self._above.get(board[gap - 1])]
        if self.fills_from_right and column < self.columns - 1:
            cards.append(self._below.get(board[gap + 1]))
        return {card for card in cards if card}

    def progress(self, board: Board) -> int:
        return sum([self._run_length(board, start) for start in self._row_starts])

    def is_won(self, board: Board) -> bool:
        full = self.columns - 1
        return self._run_length(board) == full and self.progress(board) == full * self.rows

    def redeal(self, board: Board, order: list[Card]) -> Board:
        runs = [row[: self._run_length(row)] for row in self.split_rows(board)]
        loose = set(self.pack).difference(*runs)
        if self.random_gaps:
            places = [GAP if card in _ACES else card for card in order if card in loose]
            return self._fill_rows(runs, places)
        places = [card for card in order if card in loose and card not in _ACES]
        return self._fill_rows([(*run, GAP) for run in runs], places)

    def parse_board(self, text: str) -> Board:
        board = super().parse_board(text)
        if self.rows_without_their_ace(board):
            raise NotationError(f"That is not a {self.title} board: an ace must head each row.")
        return board

    def rows_without_their_ace(self, board: Board) -> list[int]:
        """Where the aces stay on the table, one must head each row."""
        heads = () if self.removed else board[:: self.columns]
        return [row for row, card in enumerate(heads) if card not in _ACES]

    def _fill_rows(self, starts: list[Board], places: list[Card]) -> Board:
        """Complete each of these beginnings of rows from `places`, in reading order."""
        rest = iter(places)
        return tuple(
            card
            for start in starts
            for card in (*start, *(next(rest) for _ in range(self.columns - len(start))))
        )

    def _run_length(self, board: Board, start: int = 0) -> int:
        """How many cards are in order in the row that begins at this place."""
        if board[start][0] != self.run_ranks[0]:
            return 0
        end, above = start + 1, self._above
        while board[end] == above.get(board[end - 1]):
            end += 1
        return end - start
