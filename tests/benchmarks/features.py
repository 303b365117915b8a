"""Benchmarks of a full race, large standings and downloads. Each yields its report."""

import asyncio
import json
import time
from statistics import median

import httpx
import psutil

from tests.benchmarks import servers
from tests.benchmarks.clients import Visitor, open_sockets
from tests.benchmarks.sockets import WIN


async def _play_slowly(site, endpoints):
    """The share of a core that the server uses while each player makes a move a second."""

    async def play(connection, delay):
        await asyncio.sleep(delay)
        for frame in servers.frames_for(WIN[:20]):
            connection.send(frame)
            await asyncio.gather(connection.expect("accepted"), asyncio.sleep(1))

    async with open_sockets(site.port, endpoints) as connections:
        before, started = servers.cpu_seconds(site), time.perf_counter()
        await asyncio.gather(
            *(play(connection, n / len(connections)) for n, connection in enumerate(connections))
        )
        return (servers.cpu_seconds(site) - before) / (time.perf_counter() - started)


async def _get_cards(connection, headers):
    """When a racer's cards came, in milliseconds, and the socket on which to play them."""
    while b'"type":"deal"' not in (received := await connection.received.get())[0]:
        pass
    text, when = received
    return 1000 * when, (f"/ws/play/{json.loads(text)['attempt']['id']}", headers)


async def race(site):
    alone = await _play_slowly(site, site.start_games(64))
    key, racers = site.seed("race(64)")

    crowd = [(f"/ws/race/{key}", headers) for headers in (*racers, *[{}] * 200)]
    async with open_sockets(site.port, crowd) as connections:
        last = Visitor(site.port)
        last.headers = {**racers[-1]}
        await last.request("POST", f"/api/v1/races/{key}/ready")
        dealt = await asyncio.gather(*map(_get_cards, connections, racers))
        arrivals, endpoints = zip(*dealt, strict=True)
        racing = await _play_slowly(site, endpoints)
    yield (
        f"64 racers and 200 spectators: {racing:.0%} of a core, against {alone:.0%} for 64 who "
        f"play apart: ratio {racing / alone:.1f}. All racers got their cards within "
        f"{max(arrivals) - min(arrivals):.0f} ms"
    )


async def live_round(site):
    alone = await _play_slowly(site, site.start_games(256))
    cup, key, headers, racers = site.seed("live_round(256)")
    async with open_sockets(site.port, [(f"/ws/race/{key}", each) for each in racers]) as lines:
        host = Visitor(site.port)
        host.headers = headers
        await host.request("POST", f"/api/v1/tournaments/{cup}/rounds/1/start")
        dealt = await asyncio.gather(*map(_get_cards, lines, racers))
        arrivals, endpoints = zip(*dealt, strict=True)
        racing = await _play_slowly(site, endpoints)
    yield (
        f"A tournament's live round of 256: {racing:.0%} of a core, against {alone:.0%} for 256 "
        f"who play apart: ratio {racing / alone:.1f}. All got their cards within "
        f"{max(arrivals) - min(arrivals):.0f} ms"
    )


async def standings(site):
    found = {}
    for size in (1000, 100_000):
        last = site.seed(f"results({size})")[-1]
        seconds, times = site.seed(f"score_and_rate({size})"), []
        for _ in range(20):
            visitor, started = Visitor(site.port), time.perf_counter()
            visitor.headers = {**last}
            await visitor.request("GET", "/standings/?game=maze&period=all")
            times.append(1000 * (time.perf_counter() - started))
        found[size] = seconds, median(times)
    (few, quick), (many, slow) = found.values()
    yield f"Scoring and rating a daily of 100,000: {many:.1f} s, against {few:.2f} s for 1,000"
    yield f"The standings' page: {slow:.0f} ms, against {quick:.0f} ms: ratio {slow / quick:.1f}"


async def rulings(site):
    for days in (30, 90):
        ruling, one_pass = site.seed(f"void_the_oldest({days})")
        yield (
            f"Voiding a result {days} days back: {ruling:.2f} s of CPU, against {one_pass:.2f} s "
            f"to score and rate those days once: ratio {ruling / one_pass:.2f}"
        )


def _download(site, path, headers):
    """The seconds to the first and the last byte, the megabytes, and the most memory added."""
    process, started = psutil.Process(site.process.pid), time.perf_counter()

    def memory():
        """This leaves out mapped files, which the system may drop from memory when it likes."""
        usage = process.memory_info()
        return usage.rss - usage.shared

    before, most, size, first = memory(), 0, 0, None
    with httpx.stream("GET", site.url + path, headers=headers, timeout=300) as answer:
        for chunk in answer.raise_for_status().iter_bytes():
            first = first or time.perf_counter() - started
            size, most = size + len(chunk), max(most, memory() - before)
    return first, time.perf_counter() - started, size / 1e6, most / 1e6


async def downloads(site):
    found = {}
    for size in (1000, 100_000):
        for step in ("results", "logs"):
            site.seed(f"{step}({size})")
        site.make_final(f"board-{size}")
        for name, path in {"A CSV": "boards/moves.csv", "A proof": "proof.json"}.items():
            measured = _download(site, f"/challenges/board-{size}/{path}", {})
            found.setdefault(f"{name} of 100,000 results", []).append(measured)
    found["The data of a player with 2,900 games"] = [
        _download(site, "/account/data/", site.seed(f"veteran({games})")) for games in (29, 2900)
    ]
    for name, (small, (first, last, megabytes, added)) in found.items():
        yield (
            f"{name}: {megabytes:.0f} MB in {last:.1f} s, begun after {first:.2f} s, with "
            f"{added:.0f} MB more memory. A hundredth of it: {small[1]:.2f} s, {small[3]:.0f} MB"
        )
