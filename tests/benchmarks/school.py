"""A whole school behind one address, with the default limits and the example nginx."""

import asyncio
import json
import re
import time
from collections import Counter
from statistics import median

import httpx
import picows

from tests.benchmarks import servers
from tests.benchmarks.clients import Socket
from tests.benchmarks.sockets import WIN
from tests.support.nginx import nginx_before

ADDRESS, PASSWORD = "127.2.0.1", "a sound passphrase"
PUPILS, CLASS_SIZE = 1000, 25
ARRIVAL_SECONDS, RACE_STARTS_SECONDS = 120, 40
(FIRST_MOVE,) = servers.frames_for(WIN[:1])


class Pupil:
    """A new browser at the school's address."""

    def __init__(self, url, tls):
        self.url, self.tls, self.cached, self.sockets = url, tls, set(), []
        transport = httpx.AsyncHTTPTransport(verify=tls, local_address=ADDRESS)
        self.http = httpx.AsyncClient(
            base_url=url, transport=transport, timeout=120, headers={"Origin": url}
        )

    async def visit(self, path):
        page = (await self.http.get(path)).raise_for_status()
        for file in set(re.findall(r'(?:src|href)="(/static/[^"#]+)', page.text)) - self.cached:
            self.cached.add(file)
            (await self.http.get(file)).raise_for_status()

    async def post(self, path, **options):
        csrf = {"X-CSRFToken": self.http.cookies["samedeal_csrf"]}
        answer = await self.http.post(path, headers=csrf, **options)
        return answer if answer.is_redirect else answer.raise_for_status()

    async def connect(self, path):
        cookie = f"samedeal_session={self.http.cookies['samedeal_session']}"
        _, connection = await picows.ws_connect(
            Socket,
            self.url.replace("https", "wss") + path,
            ssl_context=self.tls,
            extra_headers={"Cookie": cookie, "Origin": self.url},
            local_addr=(ADDRESS, 0),
            websocket_handshake_timeout=120,
        )
        self.sockets.append(connection)
        return connection

    async def move(self, attempt):
        table = await self.connect(f"/ws/play/{attempt}")
        await table.expect("state")
        table.send(FIRST_MOVE)
        await table.expect("accepted")

    async def play_as_a_guest(self):
        await self.visit("/")
        await self.post("/challenges/cup/join/")
        await self.visit("/challenges/cup/play/")
        await self.move((await self.post("/api/v1/challenges/cup/attempts")).json()["id"])
        self.sockets.pop().transport.disconnect()

    async def sign_in(self, name):
        await self.visit("/account/sign-in/")
        answer = await self.post("/account/sign-in/", data={"username": name, "password": PASSWORD})
        assert answer.is_redirect, "The password was refused."

    async def race(self, race, everyone_is_in):
        await self.post(f"/api/v1/races/{race}/join")
        lobby = await self.connect(f"/ws/race/{race}")
        await everyone_is_in.wait()
        await self.post(f"/api/v1/races/{race}/ready")
        while (message := json.loads((await lobby.received.get())[0]))["type"] != "deal":
            assert message["type"] != "closed"
        await self.move(message["attempt"]["id"])

    async def leave(self):
        for connection in self.sockets:
            connection.transport.disconnect()
        await self.http.aclose()


async def _flood(flooder):
    """Ask for the same thing, ten at a time, and count the answers until one is a refusal."""
    statuses = Counter()

    async def ask():
        while not statuses[429] and statuses.total() < 40_000:
            statuses[(await flooder.http.get("/api/v1/games")).status_code] += 1

    await asyncio.gather(*(ask() for _ in range(10)))
    assert statuses[429], statuses
    return statuses[200]


async def school(site):
    """Each pupil plays as a new guest and signs in. Then each class of 25 races, all at once."""
    site.create_challenge("cup", "maze", "1")
    site.stock_up(PUPILS // CLASS_SIZE)
    names = site.seed(f"accounts({PUPILS}, {PASSWORD!r})")
    site.kill()
    waits = []

    async def arrive(number):
        await asyncio.sleep(number * ARRIVAL_SECONDS / PUPILS)
        started = time.perf_counter()
        await pupils[number].play_as_a_guest()
        waits.append(time.perf_counter() - started)
        await pupils[number].sign_in(names[number])

    async def hold_a_lesson(numbers):
        await asyncio.sleep(numbers[0] * RACE_STARTS_SECONDS / PUPILS)
        race = (await pupils[numbers[0]].post("/api/v1/races", json={"game": "maze"})).json()["id"]
        everyone_is_in = asyncio.Barrier(len(numbers))
        await asyncio.gather(*(pupils[number].race(race, everyone_is_in) for number in numbers))

    with nginx_before([site], site.data_dir.parent) as (url, tls):
        flooder, *pupils = (Pupil(url, tls) for _ in range(PUPILS + 1))
        started, before = time.perf_counter(), servers.cpu_seconds(site)
        classes = (range(first, first + CLASS_SIZE) for first in range(0, PUPILS, CLASS_SIZE))
        await asyncio.gather(*map(arrive, range(PUPILS)))
        await asyncio.gather(*map(hold_a_lesson, classes))
        seconds, cpu = time.perf_counter() - started, servers.cpu_seconds(site) - before
        assert "was enforced" not in site.output, site.output
        yield (
            f"{PUPILS:,} pupils at one address played, signed in and raced in {seconds:.0f} s, "
            f"with no refusal and {1000 * cpu / PUPILS:.0f} ms of CPU each. From arrival to a "
            f"stored move: median {median(waits):.2f} s, slowest {max(waits):.2f} s"
        )
        answered = await _flood(flooder)
        await pupils[0].visit("/")
        yield f"  Its flood was refused after {answered:,} requests, and a pupil was still served"
        await asyncio.gather(*(each.leave() for each in (flooder, *pupils)))
