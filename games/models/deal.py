"""The columns that every model with a deal shares."""

from functools import lru_cache

from django.db import models
from django.utils.translation import gettext_lazy as _

from games import engine
from games.titles import title_of


def game_choices() -> list[tuple[str, str]]:
    return [(game.name, title_of(game)) for game in engine.GAMES.values()]


class Dealt(models.Model):
    """Something that holds a deal: the cards as laid out, and the seed that fixes its redeals."""

    game = models.CharField(_("game"), max_length=32, choices=game_choices)
    seed = models.CharField(max_length=engine.seeds.MAX_SEED_LENGTH, editable=False)
    deal = models.TextField(editable=False)

    class Meta:
        abstract = True

    @property
    def rules(self) -> engine.DeclaredGame:
        return engine.get_game(self.game)

    @property
    def is_layout(self) -> bool:
        """Whether the cards were given, so that the seed fixes only the redeals."""
        return self.dealt_board != _shuffled(self.game, self.seed)

    @property
    def dealt_board(self) -> engine.Board:
        return _parsed(self.game, self.deal)


# In a rush, everyone starts the same few deals.
@lru_cache(maxsize=100)
def _shuffled(game: str, seed: str) -> engine.Board:
    return engine.get_game(game).deal(seed)


@lru_cache(maxsize=100)
def _parsed(game: str, deal: str) -> engine.Board:
    return engine.get_game(game).parse_board(deal)
