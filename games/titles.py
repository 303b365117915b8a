"""Translations of the engine's titles and errors. Its errors are in English only."""

from collections import defaultdict
from collections.abc import Iterable

from django.utils.translation import get_language, gettext, gettext_lazy, pgettext_lazy

from . import engine

RANKING_TITLES = {
    engine.Ranking.MOVES: gettext_lazy("Fewest moves"),
    engine.Ranking.TIME: gettext_lazy("Fastest"),
}
RANK_FACES = {
    "A": pgettext_lazy("card", "A"),
    "T": "10",
    "J": pgettext_lazy("card", "J"),
    "Q": pgettext_lazy("card", "Q"),
    "K": pgettext_lazy("card", "K"),
}
_SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}


def card_name(card: engine.Card) -> str:
    """A card as people write it, such as `10♦`."""
    return f"{RANK_FACES.get(card[0], card[0])}{_SUIT_SIGNS[card[1]]}"


def title_of(game: engine.DeclaredGame) -> str:
    return game.titles.get((get_language() or "").partition("-")[0], game.title)


def grouped(games: Iterable[engine.DeclaredGame]) -> list[tuple[str, list[engine.DeclaredGame]]]:
    """Put games under headings for a menu: the quick ones, and then each family's others."""
    groups = defaultdict(list)
    for game in sorted(games, key=lambda game: not game.is_quick):
        family = gettext("The %s family") % title_of(engine.GAMES[game.family])
        groups[gettext("Quick games") if game.is_quick else family].append(game)
    return list(groups.items())


def unknown_game() -> str:
    titles = ", ".join(map(title_of, engine.GAMES.values()))
    return gettext("There is no such game. The games are %s.") % titles


def bad_layout(error: engine.LayoutError) -> str:
    return " ".join(gettext(message) % values for message, values in error.faults)


def bad_seed() -> str:
    return gettext("A seed is text of 1 to %d characters.") % engine.seeds.MAX_SEED_LENGTH
