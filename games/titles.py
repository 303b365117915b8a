"""Translations of the engine's titles and errors. Its errors are in English only."""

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


def title_of(game: engine.DeclaredGame) -> str:
    return game.titles.get((get_language() or "").partition("-")[0], game.title)


def bad_layout(error: engine.LayoutError) -> str:
    return " ".join(gettext(message) % values for message, values in error.faults)


def bad_seed() -> str:
    return gettext("A seed is text of 1 to %d characters.") % engine.seeds.MAX_SEED_LENGTH
