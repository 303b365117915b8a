import threading

import pytest
from django.db import connection

from games import background, solver
from games.worker import jobs, lanes


@pytest.fixture(scope="session", autouse=True)
def warm_solver():
    """As the worker does, or loading the solver would use up the first job's time."""
    solver.warm_up()


@pytest.fixture(autouse=True)
def quick_jobs(transactional_db, monkeypatch):
    for name in ("URGENT_DAILY", "LOOK", "NO_PROOF", "REVIEW"):
        monkeypatch.setattr(jobs, f"{name}_SECONDS", 0.5)


@pytest.fixture
def adviser():
    """Answers requests for advice, which wait for it."""
    stop = threading.Event()

    def serve():
        while not stop.wait(0.01):
            if background.waiting_in(background.ADVICE):
                lanes.run_next(background.ADVICE)
        connection.close()

    thread = threading.Thread(target=serve)
    thread.start()
    yield
    stop.set()
    thread.join()
