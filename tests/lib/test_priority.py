"""Moves go before pages, but pages are never shut out."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

from games.lib import priority as module
from games.lib.priority import priority
from games.lib.threads import Pool
from tests.support.services import TIMEOUT_SECONDS


def run(scenario):
    """Run it on a thread of its own, since a browser's driver may have a loop on this one."""
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, asyncio.wait_for(scenario(), TIMEOUT_SECONDS)).result()


async def let_the_loop_run():
    for _ in range(50):
        await asyncio.sleep(0)


def test_no_work_on_a_page_begins_while_moves_are_being_stored(monkeypatch):
    monkeypatch.setattr(module, "_MAX_WAIT_SECONDS", TIMEOUT_SECONDS)
    begun = []

    async def begin():
        begun.append("thread")

    async def scenario():
        with priority().storing_moves():
            priority().call_between_moves(lambda: begun.append("loop"))
            page = asyncio.create_task(priority().start_in_turn(begin))
            await let_the_loop_run()
            assert begun == []
        await page
        await let_the_loop_run()
        assert sorted(begun) == ["loop", "thread"]

    run(scenario)


def test_pages_go_on_while_a_commit_and_another_page_are_both_stuck():
    async def scenario():
        pool, released, read = (
            Pool("test", 2, timeout_seconds=60),
            threading.Event(),
            asyncio.Event(),
        )
        with priority().storing_moves():
            stuck = asyncio.create_task(pool.run(released.wait))
            await let_the_loop_run()
            priority().call_between_moves(read.set)
            await read.wait()
            assert not stuck.done()
            await pool.run(released.set)
            assert await stuck

    run(scenario)


def test_quick_pages_run_one_at_a_time(monkeypatch):
    monkeypatch.setattr(module, "_THREAD_TURN_SECONDS", TIMEOUT_SECONDS)
    steps = []

    async def page():
        steps.append("begun")
        await let_the_loop_run()
        steps.append("ended")

    async def scenario():
        await asyncio.gather(*(priority().start_in_turn(page) for _ in range(3)))

    run(scenario)
    assert steps == ["begun", "ended"] * 3
