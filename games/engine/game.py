"""The interface that every game implements, and the data that declares a game."""

import sys
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass, fields
from functools import cached_property
from typing import ClassVar

from .actions import Move
from .cards import DECK, GAP, RANKS, Board, Card
from .errors import IllegalActionError, NotationError
from .seeds import shuffle

_QUICK_MINUTES = 3


class Game(ABC):
    """The rules of one game, as functions of a board."""

    name: str
    """The game's name in shuffles, URLs and stored data."""
    title: str
    rows: int
    columns: int
    ranks: str = RANKS
    """The ranks of the pack, from the ace up."""
    removed: frozenset[Card]
    """The cards that are taken out after dealing, leaving gaps."""
    undealt: tuple[int, ...] = ()
    """The places that the dealer skips, in ascending order."""
    max_redeals: int = 0
    redeals_at_any_time: bool = False
    """Otherwise a redeal is allowed only when no move is left."""
    example: Board | None = None
    """A deal for teaching, if the game has one."""

    @cached_property
    def pack(self) -> tuple[Card, ...]:
        """The cards that are shuffled, including those that are then taken out."""
        return tuple(card for card in DECK if card[0] in self.ranks)

    @cached_property
    def cards(self) -> int:
        """How many cards are on the table."""
        return len(self.pack) - len(self.removed)

    @abstractmethod
    def fits(self, board: Board, gap: int) -> Set[Card]:
        """Return the cards that may be moved into the gap at this place."""

    @abstractmethod
    def progress(self, board: Board) -> int:
        """How many cards are in order, from 0 to `cards`."""

    @abstractmethod
    def is_won(self, board: Board) -> bool: ...

    def redeal(self, board: Board, order: list[Card]) -> Board:
        """Return the board after a redeal in this shuffled order.

        Games with redeals override it.
        """
        raise IllegalActionError(f"{self.title} has no redeal.")

    def shuffled(self, seed: str) -> list[Card]:
        """The pack in the order in which this seed deals it."""
        return [card for card in shuffle(self.name, seed, 0) if card[0] in self.ranks]

    def deal(self, seed: str) -> Board:
        places = [GAP if card in self.removed else card for card in self.shuffled(seed)]
        for place in self.undealt:
            places.insert(place, GAP)
        return tuple(places)

    def legal_moves(self, board: Board) -> Iterator[Move]:
        if self.is_won(board):
            return
        for place, held in enumerate(board):
            if held == GAP:
                yield from (Move(card, place) for card in sorted(self.fits(board, place)))

    def is_stuck(self, board: Board) -> bool:
        """Whether no gap takes a card."""
        gap = -1
        for _ in range(board.count(GAP)):  # This runs after every move, and `index` is quick.
            gap = board.index(GAP, gap + 1)
            if self.fits(board, gap):
                return False
        return True

    def play(self, board: Board, move: Move) -> Board:
        """Return the board after a move. Raises `IllegalActionError` if the move is not legal."""
        card, to = move
        if not (0 <= to < len(board) and board[to] == GAP and card in self.fits(board, to)):
            raise IllegalActionError("That move is not possible!")
        return relocate(board, move)

    def parse_board(self, text: str) -> Board:
        """Read a board in the engine's own notation, and check that it holds each card once."""
        board = tuple(map(sys.intern, text.split()))
        size = self.rows * self.columns
        if len(board) != size:
            raise NotationError(f"A {self.title} board has {size} places, not {len(board)}.")
        wanted = Counter(card for card in self.pack if card not in self.removed)
        found = Counter(card for card in board if card != GAP)
        faults = [f"{card} is one too many" for card in found - wanted]
        faults += [f"{card} is missing" for card in wanted - found]
        if faults:
            raise NotationError(f"That is not a {self.title} board: {', '.join(faults)}.")
        return board

    def split_rows(self, board: Board) -> list[Board]:
        return [board[start : start + self.columns] for start in range(0, len(board), self.columns)]

    def __repr__(self) -> str:
        return f"<Game {self.name}>"


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class DeclaredGame(Game):
    """A game that is data on a family. Each family adds the fields in which its games differ."""

    family: ClassVar[str]
    """The name of the game that heads the family."""

    name: str
    titles: Mapping[str, str]
    """The title in each language, by its code. English is required."""
    other_names: tuple[str, ...] = ()
    """What else people call it, in any language."""
    minutes: int
    """Roughly how long a game takes."""
    ranks: str = RANKS
    example: Board | None = None

    def __post_init__(self) -> None:
        if len(self.ranks) < 3 or not RANKS.startswith(self.ranks):
            raise ValueError(f"{self.name}: a pack has three or more ranks, from the ace up.")

    @cached_property
    def title(self) -> str:  # type: ignore[override]
        return self.titles["en"]

    @property
    def is_quick(self) -> bool:
        return self.minutes <= _QUICK_MINUTES

    @property
    @abstractmethod
    def run_ranks(self) -> str:
        """The ranks of a finished suit, in order."""

    @cached_property
    def declaration(self) -> Mapping[str, object]:
        """The data that decides how the game is dealt and played, in a form that JSON can hold."""
        declared = {field.name for field in fields(self)}
        declared -= {"titles", "other_names", "minutes", "example"}
        shared = {"family", "rows", "columns", "cards", "run_ranks"}
        redeals = {"max_redeals", "redeals_at_any_time"}
        return {name: getattr(self, name) for name in sorted(declared | shared | redeals)}


def relocate(board: Board, move: Move) -> Board:
    """Swap a card and a gap, without checking that the move is legal."""
    places = list(board)
    origin = board.index(move.card)
    places[move.to], places[origin] = places[origin], GAP
    return tuple(places)
