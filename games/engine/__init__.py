"""The rules of the games: pure, immutable, and built on the standard library alone."""

from .actions import Action, Command, Move, parse_action
from .cards import DECK, GAP, Board, Card, format_board
from .catalogue import GAMES, get_game
from .errors import EngineError, GameOverError, IllegalActionError, NotationError
from .game import DeclaredGame, Game
from .layouts import LayoutError, read_layout
from .position import Position, Status
from .results import Outcome, Ranking, ranks, result_order
from .seeds import clean_seed, commitment, shuffle

__all__ = [
    "DECK",
    "GAMES",
    "GAP",
    "Action",
    "Board",
    "Card",
    "Command",
    "DeclaredGame",
    "EngineError",
    "Game",
    "GameOverError",
    "IllegalActionError",
    "LayoutError",
    "Move",
    "NotationError",
    "Outcome",
    "Position",
    "Ranking",
    "Status",
    "clean_seed",
    "commitment",
    "format_board",
    "get_game",
    "parse_action",
    "ranks",
    "read_layout",
    "result_order",
    "shuffle",
]
