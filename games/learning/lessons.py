"""Building a lesson: a nearly finished board, won by moves that each show one rule."""

from collections.abc import Sequence
from typing import NamedTuple

from games.engine import GAP, Action, Board, Card, Command, EngineError, Game, Move, Position
from games.engine.game import relocate

_SEEDS_TO_TRY = 200


class Lesson(NamedTuple):
    board: Board
    steps: list[tuple[Action, str]]
    """The actions in order, each with the instruction that is shown before it."""
    seed: str = "lesson"
    """It decides the redeal, if the lesson has one."""

    @property
    def actions(self) -> list[Action]:
        return [action for action, _ in self.steps]

    def wins(self, game: Game) -> bool:
        try:
            end = Position.start(game, self.seed, board=self.board).replay(self.actions)
        except EngineError:
            return False
        return game.is_won(end.board)


class Step(NamedTuple):
    """A card that the learner moves to its place on the finished board."""

    card: Card
    instruction: str
    beside: Card | None = None
    """The neighbour that the instruction names, which must be in its place already."""
    start: int | None = None
    """Where the card lies before it moves. By default, in the last gap that will do."""


def build_lesson(game: Game, finished: Board, steps: Sequence[Step]) -> Lesson:
    """Take the steps back from the finished board, last first, so that each is a legal move.

    A very small pack may have no room for a step, which is then left out.
    """
    board, kept = finished, list[tuple[Action, str]]()
    for card, instruction, beside, start in reversed(steps):
        move = Move(card, finished.index(card))
        if board[move.to] != card or (beside and board[finished.index(beside)] != beside):
            continue
        for gap in reversed(range(len(board))) if start is None else [start]:
            if board[gap] == GAP and move in game.legal_moves(relocate(board, Move(card, gap))):
                board = relocate(board, Move(card, gap))
                kept.insert(0, (move, instruction))
                break
    return Lesson(board, kept)


def with_redeal(game: Game, lesson: Lesson, index: int, instruction: str) -> Lesson:
    """Put a redeal before this step, with a seed after which the later steps still win."""
    steps = [*lesson.steps[:index], (Command.REDEAL, instruction), *lesson.steps[index:]]
    tries = (Lesson(lesson.board, steps, str(seed)) for seed in range(_SEEDS_TO_TRY))
    return next((each for each in tries if each.wins(game)), lesson)
