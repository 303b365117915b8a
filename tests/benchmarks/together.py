"""What a full race, large standings and downloads cost. Each yields lines of the report."""

import asyncio
import json
import time
from contextlib import closing
from functools import partial
from statistics import median

from tests.benchmarks import rig
from tests.benchmarks.crowd import Visitor, lines_to
from tests.benchmarks.sockets import WIN
from tests.support.clients import Bot, browser
from tests.support.layouts import spell


async def _play_slowly(site, seats):
    """The share of a core that the server takes for a move a second from each."""

    async def play(line, delay):
        await asyncio.sleep(delay)
        for frame in rig.frames_for(WIN[:20]):
            line.send(frame)
            await asyncio.gather(line.expect("accepted"), asyncio.sleep(1))

    async with lines_to(site.port, seats) as lines:
        before, began = rig.cpu_seconds(site), time.perf_counter()
        await asyncio.gather(*(play(line, n / len(lines)) for n, line in enumerate(lines)))
        return (rig.cpu_seconds(site) - before) / (time.perf_counter() - began)


async def race(site):
    alone = await _play_slowly(site, site.seats(64))
    key, racers = site.seed("race(64)")

    async def get_cards(line, number):
        while (told := json.loads((await line.heard.get())[0]))["status"] != "running":
            pass
        visitor, attempt = Visitor(site.port), told["racers"][number]["attempt"]
        visitor.headers = {**racers[number]}
        answer = json.loads(await visitor.ask("GET", f"/api/v1/attempts/{attempt}"))
        return answer["state"]["time_ms"], (f"/ws/play/{attempt}", racers[number])

    crowd = [(f"/ws/race/{key}", headers) for headers in (*racers, *[{}] * 200)]
    async with lines_to(site.port, crowd) as lines:
        last = Visitor(site.port)
        last.headers = {**racers[-1]}
        await last.ask("POST", f"/api/v1/races/{key}/ready")
        dealt = await asyncio.gather(*(get_cards(lines[n], n) for n in range(64)))
        clocks, seats = zip(*dealt, strict=True)
        racing = await _play_slowly(site, seats)
    yield (
        f"64 racers and 200 spectators: {racing:.0%} of a core, against {alone:.0%} for 64 who "
        f"play apart: ratio {racing / alone:.1f}. The cards came from {min(clocks)} to "
        f"{max(clocks)} ms on the race's clock"
    )


async def participations_of(site):
    found = {}
    for size in (1000, 100_000):
        last = site.seed(f"results({size})")[-1]
        seconds, times = site.seed(f"reckon({size})"), []
        for _ in range(20):
            visitor, began = Visitor(site.port), time.perf_counter()
            visitor.headers = {**last}
            await visitor.ask("GET", "/standings/?game=maze&period=all")
            times.append(1000 * (time.perf_counter() - began))
        found[size] = seconds, median(times)
    (few, quick), (many, slow) = found.values()
    yield f"Scoring and rating a daily of 100,000: {many:.0f} s, against {few:.2f} s for 1,000"
    yield f"The standings' page: {slow:.0f} ms, against {quick:.0f} ms: ratio {slow / quick:.1f}"


async def downloads(site):
    bot, found = Bot(site.url), {}

    def measure(name, ask):
        began = time.perf_counter()
        answer = ask().raise_for_status()
        found.setdefault(name, []).append((time.perf_counter() - began, len(answer.content) / 1e6))

    for size in (1000, 100_000):
        for step in ("results", "logs"):
            site.seed(f"{step}({size})")
        body = {"game": "maze", "layout": spell("maze", "5")}
        measure("A layout", partial(bot.request, "POST", "/practice", json=body))
        site.make_final(f"board-{size}")
        with closing(browser(site.url)) as client:
            for name, path in {"A CSV": "boards/moves.csv", "A proof": "proof.json"}.items():
                measure(name, partial(client.get, f"/challenges/board-{size}/{path}", timeout=300))
    for name, ((few, _), (many, megabytes)) in found.items():
        yield f"{name} at 100,000 results: {many:.1f} s, {megabytes:.0f} MB. At 1,000: {few:.2f} s"
