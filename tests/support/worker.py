"""Running the worker's jobs in the test's own process."""

import threading

import pytest
from django.db import connection

from games import solver
from games.jobs import handlers, queue, worker
from games.jobs.worker import run_next


def run_jobs(*lanes):
    """Run what is waiting in these lanes, or in all. A job that fails fails the test."""
    for lane in lanes or queue.LANES:
        while queue.waiting_in(lane):
            run_next(lane)
        assert [job.traceback for job in queue.jobs_in(lane).filter(status="FAILED")] == []


@pytest.fixture(scope="session", autouse=True)
def warm_solver():
    """As the worker does, or loading the solver would use up the first job's time."""
    solver.warm_up()


@pytest.fixture(autouse=True)
def quick_jobs(transactional_db, monkeypatch):
    for name in ("URGENT_DAILY", "LOOK", "NO_PROOF", "REVIEW"):
        monkeypatch.setattr(handlers, f"{name}_SECONDS", 0.5)


@pytest.fixture
def adviser():
    """Answers requests for advice, which wait for it."""
    stop = threading.Event()

    def serve():
        while not stop.wait(0.01):
            if queue.waiting_in(queue.ADVICE):
                worker.run_next(queue.ADVICE)
        connection.close()

    thread = threading.Thread(target=serve)
    thread.start()
    yield
    stop.set()
    thread.join()
