"""Server CPU for a checked and stored move, against a stock Channels echo in the same run.

Each client waits for its answer before it sends again. Linux only: it reads /proc.
"""

import asyncio
import json
import os
import socket
import statistics
import subprocess
import sys
import tempfile
from contextlib import AsyncExitStack, contextmanager
from pathlib import Path

from websockets.asyncio.client import connect

from tests.support.clients import Bot, message_for
from tests.support.processes import ROOT, Installation, wait_for
from tests.vectors import SOLUTIONS

CLIENTS = 200
ROUNDS = 5
SEED = "1"


def cpu_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


async def microseconds_each(process, seats, actions, expected):
    frames = [json.dumps(message_for(action, seq)) for seq, action in enumerate(actions, start=1)]

    async def play(line):
        for frame in frames:
            await line.send(frame)
            answer = json.loads(await line.recv())
            assert answer["type"] == expected, answer

    async with AsyncExitStack() as stack:
        lines = []
        for url, headers in seats:
            line = connect(url, additional_headers=headers, proxy=None)
            lines.append(await stack.enter_async_context(line))
            if expected == "accepted":
                await lines[-1].recv()  # The opening state.
        before = cpu_seconds(process)
        await asyncio.wait_for(asyncio.gather(*map(play, lines)), 120)
        return (cpu_seconds(process) - before) / (len(lines) * len(frames)) * 1e6


@contextmanager
def echo_server(environment):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]

    def is_listening():
        with socket.socket() as caller:
            return caller.connect_ex(("127.0.0.1", port)) == 0

    command = ["-m", "daphne", "-v0", "-p", str(port), "tests.benchmarks.echo:application"]
    with subprocess.Popen([sys.executable, *command], cwd=ROOT, env=environment) as process:
        try:
            wait_for(is_listening)
            yield process, f"ws://127.0.0.1:{port}/"
        finally:
            process.kill()


def main():
    # Not in the system's temporary folder, which may be memory, where a sync costs nothing.
    with (
        tempfile.TemporaryDirectory(dir=ROOT, prefix=".bench-") as folder,
        Installation(Path(folder) / "data") as site,
        echo_server(site.environment) as (echo, echo_url),
    ):
        site.serve()
        bots = [Bot(site.url) for _ in range(CLIENTS)]
        print(f"Server CPU a message: {CLIENTS} clients, median of {ROUNDS} rounds")
        for game in ("maze", "rush-hour"):
            actions, rounds = SOLUTIONS[game, SEED], []
            for _ in range(ROUNDS):
                route = f"ws://127.0.0.1:{site.port}/ws/play/"
                seats = [(route + bot.practise(game, SEED), bot.headers) for bot in bots]
                move = asyncio.run(microseconds_each(site.process, seats, actions, "accepted"))
                seats = [(echo_url, {})] * CLIENTS
                baseline = asyncio.run(microseconds_each(echo, seats, actions, "move"))
                rounds.append((move, baseline, move / baseline))
            move, baseline, ratio = map(statistics.median, zip(*rounds, strict=True))
            print(f"{game:10} move {move:4.0f} µs   echo {baseline:4.0f} µs   ratio {ratio:.2f}")


if __name__ == "__main__":
    main()
