import subprocess
import sys

from tests.support.processes import ROOT

# This runs in a process of its own, because it changes the garbage collector's settings. The
# collector's pauses are replaced by single turns of the event loop, so no real time is involved.
SCRIPT = """
import asyncio, gc, weakref
from games.server.garbage_collection import collect_when_due

class Cycle:
    def __init__(self, blocks):
        self.itself, self.weight = self, [object() for _ in range(blocks)]

sleep = asyncio.sleep
asyncio.sleep = lambda seconds: sleep(0)

async def let_it_look():
    for _ in range(10):
        await sleep(0)

async def main():
    connections = [None] * 1000
    task = asyncio.create_task(collect_when_due(connections))
    await let_it_look()
    cycle = Cycle(400 * len(connections))
    gc.collect(1)
    left = weakref.ref(cycle)
    del cycle
    await let_it_look()
    assert left(), "It collected what the open connections account for."
    connections.clear()
    await let_it_look()
    assert not left(), "It kept what closed connections left behind."

asyncio.run(main())
"""


def test_garbage_is_collected_once_the_heap_has_outgrown_the_connections():
    result = subprocess.run(
        [sys.executable, "-c", SCRIPT], cwd=ROOT, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
