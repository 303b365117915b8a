"""Two servers of one site on PostgreSQL and Redis, which share nothing else."""

import json
import re
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
import redis

from games.lib import bus, limits
from tests.support import services
from tests.support.clients import Bot, Socket, browser, close_code, message_for, turned_away
from tests.support.data import PASSWORD, WIN
from tests.support.processes import Installation, wait_for
from tests.vectors import SOLUTIONS

pytestmark = pytest.mark.own_services


@pytest.fixture
def fresh_pair(tmp_path):
    with Installation(tmp_path / "data", services.new_site()) as one, one.neighbour() as other:
        yield one.migrated(), other


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pair") / "data"
    with Installation(folder, services.new_site()) as one, one.neighbour() as other:
        with ThreadPoolExecutor() as pool:  # Together, on a database with no tables yet.
            list(pool.map(Installation.serve, (one, other)))
        yield one, other
        one.check("verify_results")
        assert "Traceback" not in one.output + other.output


@pytest.fixture
def cup(pair):
    slug = secrets.token_hex(4)
    pair[0].create_challenge(slug, "maze", "1")
    return slug


def answer_on(tab):
    while (answer := tab.receive())["type"] == "state":
        pass
    return answer


def test_two_tabs_and_the_watchers_follow_each_move_wherever_it_is_made(pair, cup):
    one, other = pair
    ada, bob = Bot(one.url), Bot(other.url)
    attempt = ada.join(cup)
    bob.post(f"/challenges/{cup}/give-up")
    with (
        ada.sit(attempt) as here,
        ada.at(other.url).sit(attempt) as there,
        bob.watch(attempt) as watcher,
        Socket(f"{one.url}/ws/watch/{attempt}") as stranger,
        Socket(f"{other.url}/ws/boards/{cup}") as boards,
    ):
        for seq, move in enumerate(WIN, start=1):
            tab, idle = (here, there) if seq % 2 else (there, here)
            board = tab.act(move, seq)["board"]
            for seen in (idle.receive(), watcher.receive()):
                assert (seen["seq"], seen["action"], seen["board"]) == (seq, move, board)
            score = stranger.receive()
            assert (score["seq"], score["board"], score.get("action")) == (seq, None, None)
        assert boards.receive() == {"type": "changed"}
    assert bob.get(f"/challenges/{cup}/leaderboard")["items"][0]["moves"] == len(WIN)


def test_a_move_is_sent_only_to_a_process_that_follows_its_game(pair):
    one, other = pair
    ada = Bot(one.url)
    alone, watched = ada.practise(seed="2"), ada.practise(seed="2")
    client = redis.Redis.from_url(one.uses["REDIS_URL"])
    with (
        client.pubsub() as wire,
        ada.sit(alone) as first,
        ada.sit(watched) as second,
        ada.watch(alone),
        ada.at(other.url).watch(watched),
    ):
        wait_for(lambda: ada.get(f"/attempts/{watched}")["watchers"])
        wire.psubscribe(f"samedeal:{client.get_connection_kwargs()['db']}:*")
        assert wire.get_message(timeout=services.TIMEOUT_SECONDS)["type"] == "psubscribe"
        for table in (first, second):
            table.play(SOLUTIONS["maze", "2"][:1])
        published = next(each for each in wire.listen() if b'"Moved"' in each["data"])
    moved = [item[1] for item in json.loads(published["data"])[2] if item[0] == "Moved"]
    assert moved == [watched]
    assert not published["channel"].endswith(bus.EVERYONE.encode())


def test_a_watcher_who_arrives_as_moves_are_made_elsewhere_reaches_the_last(pair):
    ada = Bot(pair[0].url)
    attempt, moves = ada.practise(seed="2"), SOLUTIONS["maze", "2"][:-1]
    with ada.sit(attempt) as table, ThreadPoolExecutor() as pool:
        pool.submit(table.play, moves)
        with ada.at(pair[1].url).watch(attempt) as watcher:
            seen = [watcher.first["seq"]]
            while seen[-1] < len(moves):
                seen.append(watcher.receive()["seq"])
    assert seen == sorted(set(seen))


def test_a_move_may_follow_one_that_another_process_has_only_just_stored(pair, cup):
    ada = Bot(pair[0].url)
    attempt = ada.join(cup)
    with ada.sit(attempt) as here, ada.at(pair[1].url).sit(attempt) as there:
        for seq, move in enumerate(WIN, start=1):
            tab = here if seq % 2 else there
            tab.send(message_for(move, seq))
            assert answer_on(tab)["type"] == "accepted"


def test_a_log_never_forks(pair, cup):
    one, other = pair

    def race(_):
        ada = Bot(one.url)
        attempt, accepted = ada.join(cup), []
        with ada.sit(attempt) as here, ada.at(other.url).sit(attempt) as there:
            for seq in range(1, 41, 2):
                rivals = {here: WIN[0], there: "7D>17"}
                for tab, move in rivals.items():
                    tab.send(message_for(move, seq))
                answers = {tab: answer_on(tab) for tab in rivals}
                (winner,) = (tab for tab in rivals if answers[tab]["type"] == "accepted")
                assert {each.get("code") for each in answers.values()} == {None, "stale"}
                winner.send(message_for("undo", seq + 1))
                assert answer_on(winner)["type"] == "accepted"
                accepted += [rivals[winner], "undo"]
                for tab in rivals:
                    tab.send({"type": "sync"})
        replay = ada.get(f"/attempts/{attempt}/replay")["actions"]
        assert [each["action"] for each in replay] == accepted

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(race, range(8)))


def test_starts_on_both_at_once_make_one_ranked_attempt(pair, cup):
    for _ in range(5):
        ada = Bot(pair[0].url)
        with ThreadPoolExecutor(4) as pool:
            started = pool.map(lambda site, ada=ada: ada.at(site.url).join(cup), pair * 2)
            assert len(set(started)) == 1


def test_a_sign_in_holds_on_both_and_signing_out_closes_its_sockets_on_both(pair):
    one, other = pair
    with closing(browser(one.url)) as ada:
        ada.submit("/account/sign-up/", username="Ada", password1=PASSWORD, password2=PASSWORD)
        assert "Ada" in ada.get(f"{other.url}/account/").text
        cookie = {"Cookie": f"samedeal_session={ada.cookies['samedeal_session']}"}
        attempt = Bot(one.url).practise(seed="2")
        tabs = [Socket(f"{site.url}/ws/watch/{attempt}", cookie) for site in pair]
        ada.submit("/account/sign-out/")
    assert [close_code(tab) for tab in tabs] == [4401, 4401]


def test_limits_on_sign_ins_are_shared(pair):
    with closing(browser(pair[0].url)) as guesser:
        statuses = [
            guesser.submit(f"{pair[n % 2].url}/account/sign-in/", username="Bob").status_code
            for n in range(limits.PASSWORDS_A_NAME_HERE.burst + 2)
        ]
    assert statuses == [200] * limits.PASSWORDS_A_NAME_HERE.burst + [429, 429]


def test_sockets_are_counted_together_and_a_dead_process_gives_its_own_back(fresh_pair):
    one, other = (site.serve() for site in fresh_pair)
    ada = Bot(one.url)
    attempt = ada.practise()

    def watchers():
        return ada.get(f"/attempts/{attempt}")["watchers"]

    with ExitStack() as held:
        for _ in range(limits.SOCKETS_A_PLAYER):
            held.enter_context(ada.at(other.url).watch(attempt))
        wait_for(lambda: watchers() == limits.SOCKETS_A_PLAYER)
        assert turned_away(lambda: ada.sit(attempt)).code == 4429
        other.kill()
        wait_for(lambda: watchers() == 0)
        with ada.sit(attempt) as table:
            assert table.first["seq"] == 0


def test_each_daily_is_made_once_though_every_machine_has_a_worker(fresh_pair):
    with ThreadPoolExecutor() as pool:
        one, other = pool.map(lambda site: site.serve(worker=True), fresh_pair)
    bot = Bot(one.url)
    wait_for(lambda: len(bot.get("/challenges?status=open")["items"]) == 2)
    dailies = bot.get("/challenges?status=open")["items"]
    assert bot.at(other.url).get("/challenges?status=open")["items"] == dailies
    made = re.findall(r"Made the daily (\S+)\.", one.output + other.output)
    assert [made.count(daily["slug"]) for daily in dailies] == [1, 1]
    twins = "SELECT 1 FROM django_tasks_database_dbtaskresult WHERE finished_at IS NULL"
    assert one.sql(f"{twins} GROUP BY args_kwargs HAVING count(*) > 1") == []

    # The survivor takes over the jobs that the other had begun.
    running = "SELECT worker_ids ->> -1 FROM django_tasks_database_dbtaskresult"
    wait_for(lambda: len(set(one.sql(f"{running} WHERE status = 'RUNNING'"))) == 2)
    other.kill()
    wait_for(lambda: len(set(one.sql(f"{running} WHERE status = 'RUNNING'"))) == 1)


@pytest.mark.parametrize("without", [(0,), (1,), (0, 1)])
def test_a_second_process_is_refused_unless_both_have_redis(fresh_pair, without):
    for index in without:
        del fresh_pair[index].environment["REDIS_URL"]
    fresh_pair[0].serve()
    second = fresh_pair[1].run("serve", "--port", "0", "--no-worker")
    assert second.returncode == 1
    assert "miss each other's moves" in second.stderr
    assert "REDIS_URL" in second.stderr


def test_with_redis_two_processes_can_share_a_sqlite_file(tmp_path):
    uses = {"REDIS_URL": services.shared(services.Redis).new_url()}
    with Installation(tmp_path / "data", uses) as one, Installation(one.data_dir, uses) as other:
        one.migrated()
        other.log = tmp_path / "other.log"
        ada = Bot(one.serve().url)
        attempt = ada.practise()
        with ada.at(other.serve().url).watch(attempt) as watcher, ada.sit(attempt) as table:
            table.play(WIN[:1])
            assert watcher.receive()["action"] == WIN[0]


def test_racers_on_different_processes_run_one_race(pair):
    one, other = pair
    one.stock_up(2)
    ada, bob = Bot(one.url), Bot(other.url)
    with ThreadPoolExecutor() as pool:
        asked = pool.map(lambda racer: racer.post("/races/quick", game="maze")["id"], (ada, bob))
        (race,) = set(asked)
    with ada.follow(race) as here, bob.follow(race) as there:
        dealt = [line.receive("deal")["attempt"] for line in (here, there)]
        assert dealt[0]["state"] == dealt[1]["state"]
        assert one.sql("SELECT count(*) FROM games_stockdeal") == [(1,)]
        hers, his = (each["id"] for each in dealt)
        with ada.sit(hers) as table:
            table.play(WIN[:1])
            while there.receive()["racers"][0]["state"]["moves"] != 1:
                pass
            table.play(WIN[1:], first_seq=2)
        with bob.sit(his) as table:
            table.play(["resign"])
        for line in (here, there):
            assert [each["rank"] for each in line.until("over")["racers"]] == [1, 2]
    with ThreadPoolExecutor() as pool:
        asked = pool.map(lambda racer: racer.post(f"/races/{race}/rematch")["id"], (ada, bob))
        assert len(set(asked)) == 1
