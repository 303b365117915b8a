"""Players who retry through any outage, as the protocol says, and record what was accepted."""

import itertools
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx
from websockets.exceptions import ConnectionClosed, InvalidMessage

from tests.support.clients import Bot, message_for
from tests.support.data import WIN
from tests.support.processes import wait_for

PLAYERS = 12
LONGEST_RUN_SECONDS = 600


class Load:
    """Each player plays ranked games of the challenge `cup`, one after another.

    A socket that is silent for 20 s, a 500, or any rejection but `unavailable` fails the test.
    """

    def __init__(self, sites):
        self.urls = [site.url for site in sites]
        self.acknowledged = {}
        self.accepted, self.unavailable = Counter(), Counter()
        self.stop = threading.Event()
        self.players = []

    def wait_until_all_have(self, more, of=None):
        """Until every player has had so many more actions accepted, or so many more of `of`."""
        counts = self.accepted if of is None else of
        before = counts.copy()

        def has_happened():
            for player in self.players:
                if player.done():
                    player.result()
            return all(counts[n] >= before[n] + more for n in range(PLAYERS))

        wait_for(has_happened)

    def play(self, number):
        urls = itertools.islice(itertools.cycle(self.urls), number, None)
        actions = [WIN[0], "undo"] * number + WIN
        deadline = time.monotonic() + LONGEST_RUN_SECONDS
        bot = attempt = None
        while not self.stop.is_set():
            assert time.monotonic() < deadline
            try:
                bot = bot.at(next(urls)) if bot else Bot(next(urls))
                attempt = attempt or bot.join("cup")
                with bot.sit(attempt) as table:
                    self._move(number, table, self.acknowledged.setdefault(attempt, []), actions)
                bot = attempt = None
                continue
            except httpx.HTTPStatusError as error:
                if error.response.status_code != 503:
                    raise
                self.unavailable[number] += 1
            except ConnectionClosed as closed:
                self.unavailable[number] += bool(closed.rcvd and closed.rcvd.code == 4503)
            except (
                ConnectionError,
                EOFError,
                InvalidMessage,
                httpx.NetworkError,
                httpx.ProtocolError,
            ):
                pass  # The server is down.
            time.sleep(0.1)

    def _move(self, number, table, log, actions):
        table.timeout_seconds = 20
        assert table.first["seq"] - len(log) in (0, 1), "An action was lost or doubled."
        while len(log) < len(actions):
            table.send(message_for(actions[len(log)], len(log) + 1))
            while (answer := table.receive())["type"] == "state":
                pass
            if answer["type"] == "accepted":
                assert answer["seq"] == len(log) + 1
                log.append(actions[len(log)])
                self.accepted[number] += 1
                if self.stop.wait(0.025):
                    return
            else:
                assert answer["code"] == "unavailable", answer
                self.unavailable[number] += 1
                if self.stop.wait(0.1):
                    return


@contextmanager
def under_load(*sites):
    """Play during the block. Afterwards play must go on, and every accepted action be stored."""
    site, load = sites[0], Load(sites)
    site.create_challenge("cup", "maze", "1")
    with ThreadPoolExecutor(PLAYERS) as pool:
        try:
            load.players = [pool.submit(load.play, number) for number in range(PLAYERS)]
            load.wait_until_all_have(50)
            yield load
            load.wait_until_all_have(100)
        finally:
            load.stop.set()
    for player in load.players:
        player.result()

    stored = {attempt: [] for attempt in load.acknowledged}
    rows = "SELECT id, action FROM games_loggedaction AS log JOIN games_attempt ON id = attempt_id"
    for attempt, action in site.sql(f"{rows} WHERE ranked ORDER BY log.seq"):
        stored[attempt].append(action)
    assert stored == load.acknowledged
    assert "Every result agrees" in site.check("verify_results")
    for each in sites:
        assert "Traceback" not in each.output, each.output
        wait_for(lambda each=each: health_of(each) == (200, "ok\n"))


def health_of(site):
    answer = httpx.get(f"{site.url}/healthz", trust_env=False, verify=False, timeout=40)
    return answer.status_code, answer.text
