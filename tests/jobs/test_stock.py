from functools import reduce

from games import engine
from games.analysis import pars
from games.challenges import stock
from games.models import StockDeal
from tests.support.worker import run_jobs


def test_the_stock_is_topped_up_with_deals_that_are_known_to_be_winnable(monkeypatch):
    monkeypatch.setattr(stock, "SIZE", 1)
    for _ in range(60):
        stock.plan()
        run_jobs()
    assert sorted(StockDeal.objects.values_list("game", flat=True)) == sorted(engine.GAMES)
    for deal in StockDeal.objects.all():
        rules = engine.get_game(deal.game)
        board = rules.deal(deal.seed)
        known = pars.analysis_of(deal.game, engine.format_board(board))
        assert rules.is_won(reduce(rules.play, known.solution, board))
        assert len(deal.seed) == 32
