"""Running the worker's jobs in the test's own process."""

from games import background
from games.worker.lanes import run_next


def run_jobs(*lanes):
    """Run what is waiting in these lanes, or in all. A job that fails fails the test."""
    for lane in lanes or background.LANES:
        while background.waiting_in(lane):
            run_next(lane)
        assert [job.traceback for job in background.jobs_in(lane).filter(status="FAILED")] == []
