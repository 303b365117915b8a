from functools import reduce

from games import engine
from games.analysis import pars
from games.challenges import stock
from games.jobs import queue
from games.models import Race, StockDeal
from games.players.identity import create_guest
from games.races import lobby
from tests.support.data import make_challenge
from tests.support.worker import jobs_in, run_jobs


def test_the_stock_is_topped_up_with_deals_that_are_known_to_be_winnable(settings, monkeypatch):
    monkeypatch.setattr(stock, "SIZE", 2)
    for _ in range(20):
        stock.plan()
        run_jobs()
    assert sorted(StockDeal.objects.values_list("game", flat=True)) == sorted(
        2 * settings.DAILY_GAMES
    )
    for deal in StockDeal.objects.all():
        rules = engine.get_game(deal.game)
        board = rules.deal(deal.seed)
        known = pars.analysis_of(deal.game, engine.format_board(board))
        assert rules.is_won(reduce(rules.play, known.solution, board))
        assert len(deal.seed) == 32


def test_only_games_in_use_are_stocked(settings):
    settings.DAILY_GAMES = ["mini-rush"]
    lobby.open_race(create_guest(), Race(game="red-moon"))
    make_challenge(game="montana")
    StockDeal.objects.create(game="addiction", seed="1")
    stock.plan()
    queued = {
        lane.name: sorted(job.args_kwargs["args"][1] for job in jobs_in(lane))
        for lane in (queue.ANALYSIS, queue.PROOFS)
    }
    assert queued == {"analysis": ["mini-rush", "montana", "red-moon"], "proofs": ["addiction"]}
