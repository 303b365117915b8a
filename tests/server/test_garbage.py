import subprocess
import sys

from tests.support.processes import ROOT

# In a process of its own, since it takes the collector over.
SCRIPT = """
import asyncio, gc, sys, weakref
from games.realtime import garbage

class Knot:
    def __init__(self, blocks):
        self.itself, self.weight = self, [object() for _ in range(blocks)]

async def main():
    garbage._LOOK_SECONDS = 0.01
    connections = [None] * 1000
    task = asyncio.create_task(garbage.collect_when_due(connections))
    await asyncio.sleep(0)
    knot = Knot(400 * len(connections))
    gc.collect(1)
    left = weakref.ref(knot)
    del knot
    await asyncio.sleep(0.1)
    assert left(), "It collected what the open connections account for."
    connections.clear()
    await asyncio.sleep(0.1)
    assert not left(), "It kept what closed connections left behind."

asyncio.run(main())
"""


def test_garbage_is_collected_once_the_heap_has_outgrown_the_connections():
    result = subprocess.run(
        [sys.executable, "-c", SCRIPT], cwd=ROOT, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
