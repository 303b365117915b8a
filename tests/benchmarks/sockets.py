"""What moves, watchers and idle sockets cost. Each function yields lines of the report."""

import asyncio
import random
import time
from statistics import median

from tests.benchmarks import rig
from tests.benchmarks.crowd import lines_to
from tests.support import services
from tests.support.clients import Bot
from tests.vectors import SOLUTIONS

ROUNDS = 5
WIN = SOLUTIONS["maze", "1"]


async def _cost_in_turn(server, seats, frames, answer):
    """Microseconds of the server's CPU a message, when each client waits for its answer."""

    async def play(line):
        for frame in frames:
            line.send(frame)
            await line.expect(answer)

    async with lines_to(server.port, seats) as lines:
        before = rig.cpu_seconds(server)
        await asyncio.gather(*map(play, lines))
        return (rig.cpu_seconds(server) - before) / (len(lines) * len(frames)) * 1e6


def _compared(rounds):
    ours, theirs, ratio = map(median, zip(*((a, b, a / b) for a, b in rounds), strict=True))
    return f"{ours:.0f} µs, against {theirs:.0f} µs: ratio {ratio:.2f}"


async def moves(site):
    with rig.Echo("application", site) as echo:
        for game in ("maze", "rush-hour"):
            frames = rig.frames_for(SOLUTIONS[game, "1"])
            rounds = [
                (
                    await _cost_in_turn(site, site.seats(200, game), frames, "accepted"),
                    await _cost_in_turn(echo, [("/", {})] * 200, frames, "move"),
                )
                for _ in range(ROUNDS)
            ]
            yield f"CPU for a move of {game}, against a stock echo: {_compared(rounds)}"


async def watchers(site):
    frames = rig.frames_for(WIN)

    async def cost():
        bot = Bot(site.url)
        seat = f"/ws/play/{bot.practise()}", bot.headers  # In practice everyone sees the cards.
        async with lines_to(site.port, [seat, *[rig.watching(seat)] * 1000]) as (player, *crowd):
            await asyncio.sleep(6)  # Until everyone has heard how many are watching.
            before = rig.cpu_seconds(site)
            for frame in frames:
                player.send(frame)
                await player.expect("accepted")
                for line in crowd:
                    await line.expect("state")
            return (rig.cpu_seconds(site) - before) / (len(crowd) * len(frames)) * 1e6

    with rig.Echo("bare", site) as echo:
        rounds = [
            (await cost(), await _cost_in_turn(echo, [("/", {})] * 1000, frames, "move"))
            for _ in range(3)
        ]
    yield f"CPU for delivery to one of 1,000 watchers, against a bare echo: {_compared(rounds)}"


async def _waits(server, seats, others, answer):
    """Milliseconds until each answer, counted from when its move was due, and the CPU's load."""
    dice, frames, waits = random.Random(1), rig.frames_for(WIN), []

    async def play(line, first):
        for second, frame in enumerate(frames):
            await asyncio.sleep(first + second - time.perf_counter())
            line.send(frame)
            waits.append(1000 * (await line.expect(answer) - first - second))

    async with lines_to(server.port, seats + others) as lines:
        await asyncio.sleep(2)
        began, before = time.perf_counter() + 0.2, rig.cpu_seconds(server)
        await asyncio.gather(*(play(line, began + dice.random()) for line in lines[: len(seats)]))
        load = (rig.cpu_seconds(server) - before) / (time.perf_counter() - began)
        await asyncio.sleep(0.5)
        assert all(line.heard.qsize() == len(frames) for line in lines[len(seats) :])
    return waits, load


async def load(site):
    empty, seats = site.stored_bytes(), site.seats(2000)
    helpers = [services.PostgreSQL, services.Redis] if site.uses else []
    before = [rig.service_cpu_seconds(each) for each in helpers]
    waits, busy = await _waits(site, seats, [*map(rig.watching, seats)], "accepted")
    used = [
        rig.service_cpu_seconds(each) - then for each, then in zip(helpers, before, strict=True)
    ]
    with rig.Echo("bare", site) as echo:
        floor, _ = await _waits(echo, [("/", {})] * 2000, [], "move")
    tail, least = rig.percentile(waits, 99), rig.percentile(floor, 99)
    yield (
        f"2,000 players at a move a second, each with a watcher: 99% within {tail:.0f} ms, "
        f"against {least:.0f} ms for a bare echo: ratio {tail / least:.1f}. "
        f"Median {median(waits):.0f} ms, slowest {max(waits):.0f} ms, {busy:.0%} of a core"
    )
    grown = (site.stored_bytes() - empty) / len(seats) / 1000
    yield f"  A guest and a game of {len(WIN)} moves take {grown:.1f} KB on disk"
    for helper, seconds in zip(helpers, used, strict=True):
        each = seconds / len(waits) * 1e6
        yield f"  {helper.__name__}'s CPU, handshakes included: {each:.0f} µs a move"


async def idle(site):
    async def kilobytes_each(server, seats):
        before = rig.resident_bytes(server)
        async with lines_to(server.port, seats):
            await asyncio.sleep(25)  # Past the first ping.
            return (rig.resident_bytes(server) - before) / len(seats) / 1000

    ours = await kilobytes_each(site, site.seats(10_000))
    with rig.Echo("bare", site) as echo:
        bare = await kilobytes_each(echo, [("/", {})] * 10_000)
    yield (
        f"10,000 idle sockets, each a player's in a game of their own: {ours:.1f} KB each, "
        f"against {bare:.1f} KB for a bare echo: ratio {ours / bare:.2f}"
    )
