"""Measures the real server on loopback, with its baselines in the same run. Linux only."""

import argparse
import asyncio
import gc
import resource

import psutil

from tests.benchmarks import (
    arrivals,
    features,
    growth,
    pages,
    processes,
    school,
    servers,
    sockets,
    tournaments,
)
from tests.support import services

PARTS = {
    part.__name__: part
    for part in (
        *(arrivals.arrival, arrivals.offline, arrivals.crowd),
        *(sockets.moves, sockets.watchers, sockets.load, sockets.idle, sockets.short_cuts),
        *(school.school, processes.processes),
        *(pages.rush, pages.boards, growth.daily, growth.age),
        *(tournaments.league, features.live_round),
        *(features.race, features.standings, features.rulings, features.downloads),
    )
}


async def measure(part):
    started = psutil.cpu_times()
    with servers.new_site() as site:
        async with asyncio.timeout(900):
            async for report in part(site):
                print(report, flush=True)
    spent = [now - then for now, then in zip(psutil.cpu_times(), started, strict=True)]
    if (stolen := (psutil.cpu_times().steal - started.steal) / sum(spent)) >= 0.01:
        print(f"  The host gave {stolen:.0%} of this machine's time to others", flush=True)


def main():
    parser = argparse.ArgumentParser("scripts/bench", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"Any of: {', '.join(PARTS)}. Default: all.")
    parser.add_argument("--postgresql", action="store_true", help="With Redis, and not on SQLite.")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}. There are {', '.join(PARTS)}, solver.")
    if options.postgresql:
        services.IS_ON_POSTGRESQL = True
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    gc.disable()  # Otherwise the clients' pauses would be counted as the server's.
    for name in options.parts or PARTS:
        asyncio.run(measure(PARTS[name]))
        gc.collect()


if __name__ == "__main__":
    main()
