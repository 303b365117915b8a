from datetime import timedelta

import pytest
from django.db import IntegrityError, transaction
from django.db.models import Count
from django.forms import model_to_dict
from django.utils import timezone

from games.lib.prepared import insert, prepared
from games.models import Attempt, Challenge, Sighting
from games.players.guests import create_guest
from tests.support.data import attempt_by, make_challenge, make_dailies

pytestmark = pytest.mark.django_db


def columns(row):
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def test_a_query_is_built_once_and_gives_what_the_orm_gives(django_assert_num_queries):
    cup, builds = make_challenge(), []
    attempts = [attempt_by(name, cup) for name in ("Ada", "Bob")]

    @prepared
    def of_player(name):
        builds.append(name)
        rows = Attempt.objects.filter(player__username=name).select_related("player", "challenge")
        return rows.annotate(actions=Count("log"))

    for attempt, name in zip(attempts, ("Ada", "Bob"), strict=True):
        with django_assert_num_queries(1):
            (found,) = of_player(name)
            assert (found.player.username, found.actions) == (name, 0)
            assert columns(found.challenge) == columns(cup)
        assert columns(found) == columns(attempt)
    assert len(builds) == 1
    assert of_player.first("Ada' OR '1'='1") is None


def test_an_argument_may_be_a_tuple_a_time_a_day_or_none():
    cup, (daily,) = make_challenge(), make_dailies(games=["maze"])
    slugs = Challenge.objects.order_by("pk").values_list("slug", flat=True)
    among = prepared(lambda ids: slugs.filter(pk__in=ids))
    of_day = prepared(lambda day: slugs.filter(day=day))
    closing = prepared(lambda at: Challenge.objects.filter(closes_at=at).values_list("closes_at"))

    assert [among(ids) for ids in ((), (cup.pk,), (daily.pk, cup.pk), (daily.pk,))] == [
        [],
        ["cup"],
        ["cup", daily.slug],
        [daily.slug],
    ]
    assert (of_day(daily.day), of_day(None)) == ([daily.slug], ["cup"])
    assert closing(cup.closes_at) == [(cup.closes_at,)]
    assert closing(cup.closes_at + timedelta(microseconds=1)) == []


def test_a_time_may_be_moved_within_the_query():
    cup, hour = make_challenge(), timedelta(hours=1)
    slugs = Challenge.objects.values_list("slug", flat=True)
    closing = prepared(lambda at: slugs.filter(closes_at=at + 3 * hour - hour))

    assert [closing(cup.closes_at - hours * hour) for hours in (1, 2, 3)] == [[], ["cup"], []]


def test_tuples_of_many_sizes_share_a_few_statements():
    ids, builds = [make_challenge(f"cup-{number}").pk for number in range(9)], []

    @prepared
    def among(wanted):
        builds.append(wanted)
        return Challenge.objects.filter(pk__in=wanted).order_by("pk").values_list("pk", flat=True)

    assert [among(tuple(ids[:size])) for size in range(1, 10)] == [ids[:n] for n in range(1, 10)]
    assert len(builds) == 5


def test_a_query_that_reads_the_clock_itself_is_refused():
    with pytest.raises(ValueError, match="Make it an argument"):
        prepared(lambda: Challenge.objects.filter(closes_at__gt=timezone.now()))()


def test_an_inserted_row_gets_its_key_and_may_give_way_to_an_earlier_one():
    terms = {"player": create_guest(), "challenge": make_challenge(), "how": Sighting.How.STARTED}
    first = Sighting(**terms)
    assert insert(first)
    assert not insert(Sighting(**terms), ignore_conflicts=True)
    with pytest.raises(IntegrityError), transaction.atomic():
        insert(Sighting(**terms))
    assert model_to_dict(Sighting.objects.get()) == model_to_dict(first)
