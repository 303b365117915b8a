"""A game in progress. A position and an action give a new position or a named error."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import reduce
from typing import TypeAlias

from .actions import Action, Command, Move
from .cards import Board
from .errors import GameOverError, IllegalActionError
from .game import Game, relocate
from .seeds import clean_seed, shuffle

_Trail: TypeAlias = "tuple[Move, _Trail] | None"
"""The undo stack: the reverse of each move, newest first, as a linked list that positions share."""


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"
    RESIGNED = "resigned"
    EXPIRED = "expired"


@dataclass(frozen=True, slots=True)
class Position:
    game: Game
    seed: str = field(repr=False)
    board: Board
    undo_costs: bool
    """True in ranked play, where an undo counts as a move. Otherwise it lowers the count by one."""
    status: Status
    seq: int = 0
    """The number of actions so far."""
    moves: int = 0
    redeals: int = 0
    _trail: _Trail = field(default=None, repr=False, compare=False)
    allows_undo: bool = True

    @classmethod
    def start(
        cls,
        game: Game,
        seed: str,
        *,
        board: Board | None = None,
        undo_costs: bool = False,
        allows_undo: bool = True,
    ) -> "Position":
        """Return the opening position. `board` replaces the seed's deal, but not its redeals."""
        board = game.deal(seed) if board is None else board
        status = _status(game, board, 0)
        return cls(game, clean_seed(seed), board, undo_costs, status, allows_undo=allows_undo)

    @property
    def progress(self) -> int:
        return self.game.progress(self.board)

    @property
    def redeals_left(self) -> int:
        return self.game.max_redeals - self.redeals

    @property
    def can_undo(self) -> bool:
        return self.status is Status.PLAYING and self._trail is not None and self.allows_undo

    def legal_moves(self) -> list[Move]:
        return list(self.game.legal_moves(self.board)) if self.status is Status.PLAYING else []

    def apply(self, action: Action) -> "Position":
        """The position after an action. Raises `IllegalActionError` or `GameOverError`."""
        self._require_playing()
        match action:
            case Move():
                board = self.game.play(self.board, action)
                back = Move(action.card, self.board.index(action.card))
                return self._next(board, self.moves + 1, self.redeals, (back, self._trail))
            case Command.UNDO:
                return self._undo()
            case Command.REDEAL:
                return self._redeal()
            case Command.RESIGN:
                return replace(self, status=Status.RESIGNED, seq=self.seq + 1)
        raise TypeError(f"{action!r} is not an action. Text goes through parse_action first.")

    def replay(self, actions: Iterable[Action]) -> "Position":
        return reduce(Position.apply, actions, self)

    def expire(self) -> "Position":
        """Return the position after time has run out.

        Expiry is no action, so `seq` is unchanged.
        """
        self._require_playing()
        return replace(self, status=Status.EXPIRED)

    def _require_playing(self) -> None:
        if self.status is not Status.PLAYING:
            raise GameOverError("This game is over.")

    def _undo(self) -> "Position":
        if not self.allows_undo:
            raise IllegalActionError("Undo is off in this challenge.")
        if self._trail is None:
            raise IllegalActionError("There is no move to undo.")
        back, trail = self._trail
        moves = self.moves + (1 if self.undo_costs else -1)
        return self._next(relocate(self.board, back), moves, self.redeals, trail)

    def _redeal(self) -> "Position":
        if not self.redeals_left:
            raise IllegalActionError("There is no redeal left.")
        if not (self.game.redeals_at_any_time or self.game.is_stuck(self.board)):
            raise IllegalActionError("You can redeal only when no move is left.")
        order = shuffle(self.game.name, self.seed, self.redeals + 1)
        board = self.game.redeal(self.board, order)
        return self._next(board, self.moves + 1, self.redeals + 1, None)

    def _next(self, board: Board, moves: int, redeals: int, trail: _Trail) -> "Position":
        game, seq = self.game, self.seq + 1
        status = _status(game, board, redeals)
        return Position(
            game,
            self.seed,
            board,
            self.undo_costs,
            status,
            seq,
            moves,
            redeals,
            trail,
            self.allows_undo,
        )


def _status(game: Game, board: Board, redeals: int) -> Status:
    if game.is_won(board):
        return Status.WON
    if redeals == game.max_redeals and game.is_stuck(board):
        return Status.LOST
    return Status.PLAYING
