"""Benchmarks of moves, watchers and idle sockets. Each yields its report."""

import asyncio
import random
import time
from statistics import median

from tests.benchmarks import servers
from tests.benchmarks.clients import open_sockets
from tests.support import services
from tests.support.clients import Bot
from tests.vectors import SOLUTIONS

ROUNDS = 5
WIN = SOLUTIONS["maze", "1"]


async def _cpu_per_message(server, endpoints, frames, answer):
    """The server's CPU for each message in microseconds, when clients wait for every answer."""

    async def play(connection):
        for frame in frames:
            connection.send(frame)
            await connection.expect(answer)

    async with open_sockets(server.port, endpoints) as connections:
        before = servers.cpu_seconds(server)
        await asyncio.gather(*map(play, connections))
        return (servers.cpu_seconds(server) - before) / (len(connections) * len(frames)) * 1e6


def _compared(rounds):
    ours, theirs, ratio = map(median, zip(*((a, b, a / b) for a, b in rounds), strict=True))
    return f"{ours:.0f} µs, against {theirs:.0f} µs: ratio {ratio:.2f}"


async def moves(site):
    with servers.Echo("application", site) as echo:
        for game in ("maze", "rush-hour"):
            frames = servers.frames_for(SOLUTIONS[game, "1"])
            rounds = [
                (
                    await _cpu_per_message(site, site.start_games(200, game), frames, "accepted"),
                    await _cpu_per_message(echo, [("/", {})] * 200, frames, "move"),
                )
                for _ in range(ROUNDS)
            ]
            yield f"CPU for a move of {game}, against a stock echo: {_compared(rounds)}"


async def short_cuts(site):
    """Compare a move with the same on a server that writes frames in the stock way."""
    frames = servers.frames_for(WIN)

    async def cost(server):
        return await _cpu_per_message(server, server.start_games(200), frames, "accepted")

    with servers.new_site("stock_writes") as stock:
        rounds = [(await cost(site), await cost(stock)) for _ in range(ROUNDS)]
    yield f"CPU for a move, against the same with stock writes: {_compared(rounds)}"


async def watchers(site):
    frames = servers.frames_for(WIN)

    async def cost():
        bot = Bot(site.url)
        endpoint = f"/ws/play/{bot.practise()}", bot.headers  # In practice everyone sees the cards.
        async with open_sockets(
            site.port, [endpoint, *[servers.watch_endpoint(endpoint)] * 1000]
        ) as (player, *audience):
            await asyncio.sleep(6)  # Wait until everyone has been sent the count of watchers.
            before = servers.cpu_seconds(site)
            for frame in frames:
                player.send(frame)
                await player.expect("accepted")
                for connection in audience:
                    await connection.expect("state")
            return (servers.cpu_seconds(site) - before) / (len(audience) * len(frames)) * 1e6

    with servers.Echo("bare", site) as echo:
        rounds = [
            (await cost(), await _cpu_per_message(echo, [("/", {})] * 1000, frames, "move"))
            for _ in range(3)
        ]
    yield f"CPU for delivery to one of 1,000 watchers, against a bare echo: {_compared(rounds)}"


async def _latencies(server, endpoints, others, answer):
    """Return the milliseconds from when each move was due to its answer, and the CPU load."""
    rng, frames, waits = random.Random(1), servers.frames_for(WIN), []

    async def play(connection, first):
        for second, frame in enumerate(frames):
            await asyncio.sleep(first + second - time.perf_counter())
            connection.send(frame)
            waits.append(1000 * (await connection.expect(answer) - first - second))

    async with open_sockets(server.port, endpoints + others) as connections:
        await asyncio.sleep(2)
        started, before = time.perf_counter() + 0.2, servers.cpu_seconds(server)
        await asyncio.gather(
            *(
                play(connection, started + rng.random())
                for connection in connections[: len(endpoints)]
            )
        )
        load = (servers.cpu_seconds(server) - before) / (time.perf_counter() - started)
        await asyncio.sleep(0.5)
        assert all(
            connection.received.qsize() == len(frames)
            for connection in connections[len(endpoints) :]
        )
    return waits, load


async def load(site):
    empty, endpoints = site.stored_bytes(), site.start_games(2000)
    backends = [services.PostgreSQL, services.Redis] if site.uses else []
    before = [servers.service_cpu_seconds(each) for each in backends]
    waits, busy = await _latencies(
        site, endpoints, [*map(servers.watch_endpoint, endpoints)], "accepted"
    )
    used = [
        servers.service_cpu_seconds(each) - then
        for each, then in zip(backends, before, strict=True)
    ]
    with servers.Echo("bare", site) as echo:
        floor, echoing = await _latencies(echo, [("/", {})] * 2000, [], "move")
    tail, least = servers.percentile(waits, 99), servers.percentile(floor, 99)
    yield (
        f"2,000 players at a move a second, each with a watcher: 99% within {tail:.0f} ms, "
        f"against {least:.0f} ms for a bare echo: ratio {tail / least:.1f}. "
        f"Median {median(waits):.0f} ms, slowest {max(waits):.0f} ms, {busy:.0%} of a core, "
        f"against {echoing:.0%}: ratio {busy / echoing:.1f}"
    )
    grown = (site.stored_bytes() - empty) / len(endpoints) / 1000
    yield f"  A guest and a game of {len(WIN)} moves take {grown:.1f} KB on disk"
    for backend, seconds in zip(backends, used, strict=True):
        each = seconds / len(waits) * 1e6
        yield f"  {backend.__name__}'s CPU, handshakes included: {each:.0f} µs a move"


async def idle(site):
    async def kilobytes_each(server, endpoints):
        before = servers.resident_bytes(server)
        async with open_sockets(server.port, endpoints):
            await asyncio.sleep(25)  # Wait until the server has pinged every socket once.
            return (servers.resident_bytes(server) - before) / len(endpoints) / 1000

    ours = await kilobytes_each(site, site.start_games(10_000))
    with servers.Echo("bare", site) as echo:
        bare = await kilobytes_each(echo, [("/", {})] * 10_000)
    yield (
        f"10,000 idle sockets, each a player's in a game of their own: {ours:.1f} KB each, "
        f"against {bare:.1f} KB for a bare echo: ratio {ours / bare:.2f}"
    )
