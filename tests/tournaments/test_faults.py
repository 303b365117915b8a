"""Tournaments on real servers: a kill -9 between stages, a backup, and two processes."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support import services
from tests.support.clients import Bot
from tests.support.data import WIN
from tests.support.processes import Installation, wait_for

MAZE = {"game": "maze", "by": "moves"}


def make(site, stages):
    """A club's tournament, its host, and three entrants."""
    site.stock_up(10)
    host, *players = (Bot(site.url, name) for name in ("Host", "Ann", "Bob", "Cat"))
    club = host.post("/clubs", name="Night Owls")
    made = host.post("/tournaments", title="Cup", club=club["id"], stages=stages)
    path = f"/tournaments/{made['id']}"
    for player in players:
        player.post("/clubs/join", invitation=club["invitation"])
        player.post(f"{path}/join")
    return path, host, players


def rounds_of(host, path):
    return [each for stage in host.get(path)["stages"] for each in stage["rounds"]]


def table_of(host, path):
    rows = host.get(f"{path}/table")["items"]
    return [(each["player"]["name"], each["stage"], each["rounds"]) for each in rows]


def resign_after(players, slug, moves):
    for player, count in zip(players, moves, strict=False):
        player.finish(slug, [*WIN[:count], "resign"])


def dealt(site):
    """How many challenges there are, and how many deals have left the stock."""
    counts = "(SELECT COUNT(*) FROM games_challenge), (SELECT 10 - COUNT(*) FROM games_stockdeal)"
    return tuple(site.sql(f"SELECT {counts}")[0])


def test_a_cut_that_fell_due_while_the_server_was_dead_is_made_once(installation, tmp_path):
    site = installation.serve()
    path, host, players = make(site, [{"advance": 2, "rounds": [MAZE]}, {"rounds": [MAZE]}])
    first = rounds_of(host, path)[0]["challenge"]
    resign_after(players, first, (40, 20, 1))
    site.kill()
    site.make_final(first)
    site.serve()
    wait_for(lambda: rounds_of(host, path)[1]["challenge"])
    after_the_cut = [("Ann", 2, [100, None]), ("Bob", 2, [67, None]), ("Cat", 1, [34, None])]
    assert table_of(host, path) == after_the_cut

    site.kill()
    site.check("backup", tmp_path / "saved")
    with Installation(tmp_path / "elsewhere") as restored:
        restored.check("restore", tmp_path / "saved")
        restored.serve()
        host, *players = (each.at(restored.url) for each in (host, *players))
        resign_after(players, rounds_of(host, path)[1]["challenge"], (1, 40))
        assert host.post(f"{path}/rounds/2/end")["status"] == "over"
        assert table_of(host, path)[:2] == [("Bob", 2, [67, 100]), ("Ann", 2, [100, 50])]
        assert dealt(restored) == (2, 2)
        restored.check("verify_results")


@pytest.mark.own_services
def test_two_processes_and_many_clicks_take_each_step_once(tmp_path):
    stages = [{"advance": 2, "rounds": [MAZE] * 3}, {"rounds": [{**MAZE, "live": True}]}]
    with (
        Installation(tmp_path / "data", services.new_site()) as one,
        one.migrated().neighbour() as other,
        ThreadPoolExecutor(6) as pool,
    ):
        list(pool.map(Installation.serve, (one, other)))
        path, host, (ann, bob, cat) = make(one, stages)
        players = [ann, bob.at(other.url), cat]

        def click_everywhere(address):
            list(pool.map(lambda url: host.at(url).post(path + address), [one.url, other.url] * 3))

        for number in (1, 2):
            resign_after(players, rounds_of(host, path)[number - 1]["challenge"], (40, 20, 1))
            click_everywhere(f"/rounds/{number}/end")
        one.make_final(rounds_of(host, path)[2]["challenge"])  # Both schedulers find it due.
        wait_for(lambda: rounds_of(host, path)[3]["race"])
        click_everywhere("/rounds/4/start")
        final = wait_for(lambda: rounds_of(host, path)[3]["challenge"])
        resign_after(players, final, (1, 40))
        wait_for(lambda: host.at(other.url).get(path)["status"] == "over")

        assert table_of(host, path) == [
            ("Bob", 2, [67, 67, 0, 100]),
            ("Ann", 2, [100, 100, 0, 50]),
            ("Cat", 1, [34, 34, 0, None]),
        ]
        assert (dealt(one), one.sql("SELECT COUNT(*) FROM games_race")) == ((4, 4), [(1,)])
        one.check("verify_results")
        assert "Traceback" not in one.output + other.output
