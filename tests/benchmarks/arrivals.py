"""Benchmarks of browsers going from the home page to a first move. Each yields its report."""

import asyncio
import random
import re
import time
from contextlib import closing
from statistics import median

from tests.benchmarks import servers
from tests.benchmarks.browser import Browser
from tests.benchmarks.clients import open_sockets
from tests.benchmarks.sockets import ROUNDS, WIN

VISITS = 60
CROWD = 12
MOVES = servers.frames_for(WIN)


async def arrive(browser, slug):
    with closing(browser):
        connection = await browser.start_game(slug)
        connection.send(MOVES[0])
        await connection.expect("accepted")
        connection.transport.disconnect()
    return browser


async def _cpu_ms_each(server, calls):
    before = servers.cpu_seconds(server)
    for call in calls:
        await call
    return 1000 * (servers.cpu_seconds(server) - before) / len(calls)


async def arrival(site):
    slug = site.seed("todays_dailies()")
    regulars = iter(site.seed(f"regulars({ROUNDS * VISITS})"))
    first = await arrive(Browser(site.port), slug)
    kinds = {
        f"A new browser, with {len(first.cached)} static files": lambda: Browser(site.port),
        "The same with a warm cache": lambda: Browser(site.port, cached=first.cached),
        "A player who won yesterday, signed in, with a warm cache": lambda: Browser(
            site.port, cached=first.cached, cookies=next(regulars)
        ),
    }
    with servers.BareView(site) as bare, closing(Browser(bare.port)) as reader:
        await reader.request("GET", "/")
        for name, make in kinds.items():
            rounds = [
                (
                    await _cpu_ms_each(site, [arrive(make(), slug) for _ in range(VISITS)]),
                    await _cpu_ms_each(bare, [reader.request("GET", "/") for _ in range(400)]),
                )
                for _ in range(ROUNDS)
            ]
            ours, theirs, ratio = map(median, zip(*((a, b, a / b) for a, b in rounds), strict=True))
            yield f"{name}: {ours:.1f} ms of CPU, against {theirs:.2f} ms: {ratio:.1f} bare views"


async def offline(site):
    """What the offline copy adds for a new browser, which needs the table's own files anyway."""
    first = await arrive(Browser(site.port), site.seed("todays_dailies()"))
    with closing(first):
        worker = re.search(r'"service-worker" content="([^"]+)', await first.open("/"))[1]

    async def install():
        with closing(Browser(site.port, cached=first.cached)) as browser:
            await browser.install_app(worker)
        return browser.requests

    requests = await install()
    with servers.BareView(site) as bare, closing(Browser(bare.port)) as reader:
        await reader.request("GET", "/")
        ours = await _cpu_ms_each(site, [install() for _ in range(200)])
        theirs = await _cpu_ms_each(bare, [reader.request("GET", "/") for _ in range(400)])
    yield (
        f"Installing the offline copy, in {requests} requests: {ours:.1f} ms of CPU, "
        f"against {theirs:.2f} ms: {ours / theirs:.1f} bare views"
    )


async def crowd(site):
    """Twenty players move about twice a second, on a quiet server and while browsers arrive."""
    slug, games, arrived = site.seed("todays_dailies()"), site.start_games(120), []
    await arrive(Browser(site.port), slug)

    async def keep_arriving(until):
        while not until.done():
            arrived.append(await arrive(Browser(site.port), slug))

    async def waits_for_moves(browsers):
        async with open_sockets(site.port, [games.pop() for _ in range(20)]) as connections:
            playing = asyncio.gather(*map(_play_slowly, connections))
            await asyncio.gather(playing, *(keep_arriving(playing) for _ in range(browsers)))
        return [wait for waits in playing.result() for wait in waits]

    quiet, busy, seconds = [], [], 0
    for _ in range(3):
        quiet += await waits_for_moves(0)
        started = time.perf_counter()
        busy += await waits_for_moves(CROWD)
        seconds += time.perf_counter() - started
    yield (
        f"A move while {CROWD} new browsers arrive at a time, {len(arrived) / seconds:.0f} a "
        f"second: median {median(busy):.1f} ms, against {median(quiet):.1f} ms on a quiet server: "
        f"ratio {median(busy) / median(quiet):.1f}. 99% in {servers.percentile(busy, 99):.0f} ms"
    )


async def _play_slowly(connection):
    waits = []
    for frame in MOVES[:8]:
        await asyncio.sleep(random.uniform(0.2, 0.8))
        sent = time.perf_counter()
        connection.send(frame)
        waits.append(1000 * (await connection.expect("accepted") - sent))
    return waits
