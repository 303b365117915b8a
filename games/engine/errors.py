"""The exceptions that the engine raises."""


class EngineError(ValueError):
    """The base of every error that the rules raise."""


class NotationError(EngineError):
    """Text that is not a game, seed, board or action."""


class IllegalActionError(EngineError):
    """An action that the rules do not allow in this position."""


class GameOverError(EngineError):
    """An action in a game that has ended."""
