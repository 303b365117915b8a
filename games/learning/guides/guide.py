"""The interface of a family's guide, and the words that the families share."""

from abc import ABC, abstractmethod
from typing import Generic, NamedTuple, TypeVar

from django.utils.translation import pgettext_lazy

from games.engine import GAP, Card, DeclaredGame
from games.learning.lessons import Lesson
from games.titles import card_name

G = TypeVar("G", bound=DeclaredGame)

_RANK_NAMES = {
    "A": pgettext_lazy("from rank to rank", "ace"),
    "2": pgettext_lazy("from rank to rank", "two"),
    "3": pgettext_lazy("from rank to rank", "three"),
    "4": pgettext_lazy("from rank to rank", "four"),
    "5": pgettext_lazy("from rank to rank", "five"),
    "6": pgettext_lazy("from rank to rank", "six"),
    "7": pgettext_lazy("from rank to rank", "seven"),
    "8": pgettext_lazy("from rank to rank", "eight"),
    "9": pgettext_lazy("from rank to rank", "nine"),
    "T": pgettext_lazy("from rank to rank", "ten"),
    "J": pgettext_lazy("from rank to rank", "jack"),
    "Q": pgettext_lazy("from rank to rank", "queen"),
    "K": pgettext_lazy("from rank to rank", "king"),
}


class Rule(NamedTuple):
    picture: str
    """A row of cards, in the engine's notation."""
    text: str


class Guide(ABC, Generic[G]):
    """A game's icon, rules and lesson, in the current language."""

    def __init__(self, game: G) -> None:
        self.game = game

    @abstractmethod
    def sketch(self) -> list[str]:
        """The rows of the game's icon: `#` is a card in order, `o` another card and `.` a gap."""

    @abstractmethod
    def summary(self) -> str: ...

    @abstractmethod
    def goal(self) -> str: ...

    @abstractmethod
    def rules(self) -> list[Rule]: ...

    @abstractmethod
    def lesson(self) -> Lesson: ...

    @abstractmethod
    def strategy(self) -> list[str]:
        """Three pieces of advice."""

    @property
    def _span(self) -> dict[str, str]:
        """The names of the ranks with which a finished suit starts and ends."""
        ranks = self.game.run_ranks
        return {"low": str(_RANK_NAMES[ranks[0]]), "high": str(_RANK_NAMES[ranks[-1]])}

    def _picture(self, cards: str) -> str:
        """Fit a row of cards to the game: a rank that it lacks becomes its highest."""
        ranks = "A" + self.game.run_ranks
        return " ".join(
            card if card == GAP or card[0] in ranks else ranks[-1] + card[1]
            for card in cards.split()
        )


def named(**cards: Card) -> dict[str, str]:
    """The values for a message that names these cards."""
    return {key: card_name(card) for key, card in cards.items()}


def sentences(*parts: str) -> str:
    return " ".join(part for part in parts if part)
