"""Maze's family: the rows run on into each other, and the four suits form one chain along them."""

from collections.abc import Set
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product

from .cards import GAP, Board, Card, of_rank, steps_up
from .game import DeclaredGame

_ACES = of_rank("A")


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class MazeGame(DeclaredGame):
    """The pack's highest rank is taken out. Any ace may follow the highest rank that is left."""

    family = "maze"

    rows: int
    columns: int
    undealt: tuple[int, ...]
    is_ring: bool = True
    """On a ring the first place follows the last, a gap looks past other gaps, and the chain must
    end up unbroken from the first place. Otherwise only the order of the cards counts."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.rows * self.columns != len(self.pack) + len(self.undealt):
            raise ValueError(f"{self.name}: the pack and the undealt places must fill the table.")

    @cached_property
    def removed(self) -> frozenset[Card]:  # type: ignore[override]
        return of_rank(self.ranks[-1])

    @cached_property
    def run_ranks(self) -> str:
        return self.ranks[:-1]

    @cached_property
    def _tops(self) -> frozenset[Card]:
        return of_rank(self.run_ranks[-1])

    @cached_property
    def _links(self) -> frozenset[tuple[Card, Card]]:
        """Every (left, right) pair of cards that is in order."""
        return frozenset([*steps_up(self.run_ranks).items(), *product(self._tops, _ACES)])

    @cached_property
    def _after(self) -> dict[Card, frozenset[Card]]:
        return {c: frozenset(b for a, b in self._links if a == c) for c in (*self.pack, GAP)}

    @cached_property
    def _before(self) -> dict[Card, frozenset[Card]]:
        return {c: frozenset(a for a, b in self._links if b == c) for c in (*self.pack, GAP)}

    def fits(self, board: Board, gap: int) -> Set[Card]:
        left, right = self._neighbour(board, gap, -1), self._neighbour(board, gap, +1)
        cards = self._after[left] | self._before[right]
        if gap == 0:
            return cards | _ACES
        return cards | self._tops if gap == len(board) - 1 and not self.is_ring else cards

    def progress(self, board: Board) -> int:
        cards = [card for card in board if card != GAP]
        is_first_linked = (
            (cards[-1], cards[0]) in self._links if self.is_ring else cards[0] in _ACES
        )
        return is_first_linked + len(self._links.intersection(pairwise(cards)))

    def is_won(self, board: Board) -> bool:
        if self.is_ring and (board[0] not in _ACES or GAP in board[: self.cards]):
            return False
        return self.progress(board) == self.cards

    def _neighbour(self, board: Board, place: int, step: int) -> Card:
        """The card that a gap sees in one direction, or `GAP` if it sees none."""
        if not self.is_ring:
            return board[place + step] if 0 <= place + step < len(board) else GAP
        while board[place] == GAP:
            place = (place + step) % len(board)
        return board[place]
