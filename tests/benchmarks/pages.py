"""Benchmarks of the rush at midnight and of a large leaderboard. Each yields its report."""

import asyncio
import json
import time
from statistics import median

from tests.benchmarks import servers
from tests.benchmarks.clients import Visitor, open_socket
from tests.benchmarks.sockets import WIN

START = "/api/v1/challenges/cup/attempts"


async def _as_a_program(visitor):
    guest = json.loads(await visitor.request("POST", "/api/v1/guests"))
    visitor.headers["Authorization"] = f"Bearer {guest['token']}"


async def _as_a_browser(visitor):
    """Make the requests of one click on Play, with scripts and styles in the browser's cache."""
    await visitor.request("GET", "/")
    await visitor.request("POST", "/challenges/cup/join/", 302)
    await visitor.request("GET", "/challenges/cup/play/")


async def rush(site):
    site.create_challenge("cup", "maze", "1")
    (first_move,) = servers.frames_for(WIN[:1])

    async def start(arrive, delay):
        await asyncio.sleep(delay)
        started, visitor = time.perf_counter(), Visitor(site.port)
        await arrive(visitor)
        attempt = json.loads(await visitor.request("POST", START))["id"]
        dealt = time.perf_counter()
        connection = await open_socket(
            site.port, f"/ws/play/{attempt}", visitor.headers, visitor.address
        )
        connection.send(first_move)
        stored = await connection.expect("accepted")
        return stored - started, stored - dealt, connection

    for name, arrive in (("programs", _as_a_program), ("browsers", _as_a_browser)):
        before = servers.cpu_seconds(site)
        crowd = (start(arrive, number / 100) for number in range(1000))
        outcomes = await asyncio.gather(*crowd, return_exceptions=True)
        cost = servers.cpu_seconds(site) - before
        errors = [each for each in outcomes if isinstance(each, Exception)]
        succeeded = (each for each in outcomes if not isinstance(each, Exception))
        waits, clocks, connections = zip(*succeeded, strict=True)
        for connection in connections:
            connection.transport.disconnect()
        alone = median([(await start(arrive, 0.05))[0] for _ in range(20)])
        yield (
            f"1,000 new {name} start in 10 s: {len(errors)} errors. From arrival to a stored move: "
            f"median {median(waits):.2f} s, slowest {max(waits):.2f} s, against {alone:.3f} s "
            f"alone. At most {max(clocks):.2f} s on the game's clock. {cost:.0f} ms of CPU each"
        )
        for error in errors[:3]:
            yield f"  {error!r}"


async def boards(site):
    """Ten readers, ranked from top to bottom, load a small and a large leaderboard in turn."""
    readers = {size: site.seed(f"results({size})") for size in (1000, 100_000)}
    for name, path in {
        "The API's page by moves": "/api/v1/challenges/board-{}/leaderboard?by=moves",
        "The API's page by time": "/api/v1/challenges/board-{}/leaderboard?by=time",
        "The site's page of both boards": "/challenges/board-{}/",
    }.items():
        times = {size: [] for size in readers}
        for turn in range(200):
            for size, spread in readers.items():
                visitor, started = Visitor(site.port), time.perf_counter()
                visitor.headers = {**spread[turn % 10]}
                await visitor.request("GET", path.format(size))
                times[size].append(1000 * (time.perf_counter() - started))
        # Take each reader's median time, and report the slowest reader's.
        small, big = (max(median(each[n::10]) for n in range(10)) for each in times.values())
        few, many = (
            site.seed(f"queries({path.format(size)!r}, {spread[-1]})")
            for size, spread in readers.items()
        )
        yield (
            f"{name}, with own rank: {big:.1f} ms and {many} queries at 100,000 results, against "
            f"{small:.1f} ms and {few} at 1,000: ratio {big / small:.2f}"
        )
