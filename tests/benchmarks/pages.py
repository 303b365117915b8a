"""What the rush at midnight and a big board cost. Each function yields lines of the report."""

import asyncio
import json
import time
from statistics import median

from tests.benchmarks import rig
from tests.benchmarks.crowd import Visitor, open_line
from tests.benchmarks.sockets import WIN

START = "/api/v1/challenges/cup/attempts"


async def _as_a_program(visitor):
    guest = json.loads(await visitor.ask("POST", "/api/v1/guests"))
    visitor.headers["Authorization"] = f"Bearer {guest['token']}"


async def _as_a_browser(visitor):
    """What one click on Play asks for, with the scripts and styles in the browser's cache."""
    await visitor.ask("GET", "/")
    await visitor.ask("POST", "/challenges/cup/join/", 302)
    await visitor.ask("GET", "/challenges/cup/play/")


async def rush(site):
    site.create_challenge("cup", "maze", "1")
    (first_move,) = rig.frames_for(WIN[:1])

    async def start(arrive, delay):
        await asyncio.sleep(delay)
        began, visitor = time.perf_counter(), Visitor(site.port)
        await arrive(visitor)
        attempt = json.loads(await visitor.ask("POST", START))["id"]
        dealt = time.perf_counter()
        line = await open_line(site.port, f"/ws/play/{attempt}", visitor.headers, visitor.address)
        line.send(first_move)
        stored = await line.expect("accepted")
        return stored - began, stored - dealt, line

    for name, arrive in (("programs", _as_a_program), ("browsers", _as_a_browser)):
        before = rig.cpu_seconds(site)
        crowd = (start(arrive, number / 100) for number in range(1000))
        outcomes = await asyncio.gather(*crowd, return_exceptions=True)
        cost = rig.cpu_seconds(site) - before
        errors = [each for each in outcomes if isinstance(each, Exception)]
        started = (each for each in outcomes if not isinstance(each, Exception))
        waits, clocks, lines = zip(*started, strict=True)
        for line in lines:
            line.transport.disconnect()
        alone = median([(await start(arrive, 0.05))[0] for _ in range(20)])
        yield (
            f"1,000 new {name} start in 10 s: {len(errors)} errors. From arrival to a stored move: "
            f"median {median(waits):.2f} s, slowest {max(waits):.2f} s, against {alone:.3f} s "
            f"alone. At most {max(clocks):.2f} s on the game's clock. {cost:.0f} ms of CPU each"
        )
        for error in errors[:3]:
            yield f"  {error!r}"


async def boards(site):
    """Ten readers, spread from the top of the board to its foot, take turns at the two sizes."""
    readers = {size: site.seed(f"results({size})") for size in (1000, 100_000)}
    for name, path in {
        "The API's page by moves": "/api/v1/challenges/board-{}/leaderboard?by=moves",
        "The API's page by time": "/api/v1/challenges/board-{}/leaderboard?by=time",
        "The site's page of both boards": "/challenges/board-{}/",
    }.items():
        times = {size: [] for size in readers}
        for turn in range(200):
            for size, spread in readers.items():
                visitor, began = Visitor(site.port), time.perf_counter()
                visitor.headers = {**spread[turn % 10]}
                await visitor.ask("GET", path.format(size))
                times[size].append(1000 * (time.perf_counter() - began))
        # The slowest of the readers, each by their median.
        small, big = (max(median(each[n::10]) for n in range(10)) for each in times.values())
        few, many = (
            site.seed(f"queries({path.format(size)!r}, {spread[-1]})")
            for size, spread in readers.items()
        )
        yield (
            f"{name}, with own rank: {big:.1f} ms and {many} queries at 100,000 results, against "
            f"{small:.1f} ms and {few} at 1,000: ratio {big / small:.2f}"
        )
