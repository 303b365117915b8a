"""A club's challenge, or an imported one with no seed, gets a deal that can be won."""

from games.analysis import pars
from games.challenges import planning
from games.challenges.schedules import importing
from games.clubs import clubs
from games.engine import parse_action
from games.models import Challenge, Effort, StockDeal
from tests.support.data import attempt_by, make_account, make_challenge
from tests.vectors import SOLUTIONS


def import_rows(*rows):
    importing.apply(importing.preview("\n".join(["date,game,seed", *rows]).encode()), None)
    return list(Challenge.objects.order_by("opens_at"))


def test_the_earliest_rows_take_the_stock_and_a_typed_seed_stays():
    StockDeal.objects.create(game="maze", seed="stocked")
    first, second, typed = import_rows("2087-01-02,maze,", "2087-01-01,maze,", "2087-01-03,maze,7")
    assert (first.seed, typed.seed, StockDeal.objects.count()) == ("stocked", "7", 0)
    assert [each.deal_is_provisional for each in (first, second, typed)] == [False, True, False]


def test_a_deal_is_replaced_until_the_solver_wins_one(monkeypatch):
    (cup,) = import_rows("2087-01-01,maze,")
    planning.settle_provisional_deals()
    assert Challenge.objects.get().deal == cup.deal

    monkeypatch.setattr("games.models.challenge.random_seed", lambda: "2")
    pars.record("maze", cup.deal, None, effort=Effort.LOOK)
    planning.settle_provisional_deals()
    second = Challenge.objects.get()
    assert (second.seed, second.deal_is_provisional) == ("2", True)

    solution = [parse_action(move) for move in SOLUTIONS["maze", "2"]]
    pars.record("maze", second.deal, solution, effort=Effort.LOOK)
    planning.settle_provisional_deals()
    kept = Challenge.objects.get()
    assert (kept.commitment, kept.deal_is_provisional) == (second.commitment, False)


def test_a_deal_that_someone_has_started_is_never_replaced():
    cup = make_challenge()
    Challenge.objects.update(deal_is_provisional=True)
    attempt_by("Ada", cup)
    pars.record("maze", cup.deal, None, effort=Effort.LOOK)
    planning.settle_provisional_deals()
    assert Challenge.objects.values_list("deal", "deal_is_provisional").get() == (cup.deal, False)


def test_a_clubs_first_challenge_of_a_game_takes_the_first_deal_that_is_stocked():
    owner = clubs.create_club(make_account(), "Club")
    cup = clubs.create_club_challenge(owner, "blue-moon", "", 1)
    planning.settle_provisional_deals()
    assert Challenge.objects.get().seed == cup.seed

    StockDeal.objects.create(game="blue-moon", seed="stocked")
    planning.settle_provisional_deals()
    assert Challenge.objects.values_list("seed", "deal_is_provisional").get() == ("stocked", False)
