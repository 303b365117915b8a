from datetime import timedelta

import pytest
from django.db.models import F

from games.jobs import queue, worker
from games.jobs.queue import ANALYSIS, Job, Priority
from games.lib.errors import BusyError, UnavailableError
from tests.support.data import browser_client, make_account
from tests.support.worker import jobs_in


def test_the_same_job_is_queued_once():
    assert len({queue.enqueue(ANALYSIS, Job.REVIEW, "a") for _ in range(3)}) == 1
    assert queue.waiting_in(ANALYSIS) == 1


def test_people_cannot_crowd_out_an_urgent_job():
    for number in range(ANALYSIS.capacity):
        queue.enqueue(ANALYSIS, Job.REVIEW, number)
    with pytest.raises(BusyError):
        queue.enqueue(ANALYSIS, Job.REVIEW, "one more")
    urgent = queue.enqueue(ANALYSIS, Job.FIND_PAR, priority=Priority.URGENT)
    assert str(jobs_in(ANALYSIS).first().pk) == urgent


def test_a_job_that_fails_is_tried_again_only_after_a_pause():
    queue.enqueue(ANALYSIS, Job.REVIEW, "no such attempt")
    worker.run_next(ANALYSIS)
    queue.delete_old()
    with pytest.raises(UnavailableError):
        queue.enqueue(ANALYSIS, Job.REVIEW, "no such attempt")
    jobs_in(ANALYSIS).update(finished_at=F("finished_at") - timedelta(minutes=1))
    queue.delete_old()
    queue.enqueue(ANALYSIS, Job.REVIEW, "no such attempt")
    assert queue.waiting_in(ANALYSIS) == 1


def test_the_admin_does_not_show_jobs():
    admin = browser_client(make_account(is_staff=True, is_superuser=True))
    assert "django_tasks" not in admin.get("/admin/").text


def test_a_job_that_keeps_killing_workers_is_set_aside():
    queue.enqueue(ANALYSIS, Job.REVIEW, "a")
    waiting = []
    for worker_id in "123":
        jobs_in(ANALYSIS).get().claim(worker_id)
        queue.recover()
        queue.delete_old()
        waiting.append(queue.waiting_in(ANALYSIS))
    assert waiting == [1, 1, 0]
    with pytest.raises(UnavailableError):
        queue.enqueue(ANALYSIS, Job.REVIEW, "a")
