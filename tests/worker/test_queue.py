from datetime import timedelta

import pytest
from django.db.models import F

from games import background
from games.background import ANALYSIS, Job, Priority
from games.errors import BusyError, UnavailableError
from games.worker import lanes
from tests.support.data import browser_client, make_account


def test_the_same_job_is_queued_once():
    assert len({background.enqueue(ANALYSIS, Job.REVIEW, "a") for _ in range(3)}) == 1
    assert background.waiting_in(ANALYSIS) == 1


def test_people_cannot_crowd_out_an_urgent_job():
    for number in range(ANALYSIS.capacity):
        background.enqueue(ANALYSIS, Job.REVIEW, number)
    with pytest.raises(BusyError):
        background.enqueue(ANALYSIS, Job.REVIEW, "one more")
    urgent = background.enqueue(ANALYSIS, Job.FIND_PAR, priority=Priority.URGENT)
    assert str(background.jobs_in(ANALYSIS).first().pk) == urgent


def test_a_job_that_fails_is_tried_again_only_after_a_pause():
    background.enqueue(ANALYSIS, Job.REVIEW, "no such attempt")
    lanes.run_next(ANALYSIS)
    background.tidy()
    with pytest.raises(UnavailableError):
        background.enqueue(ANALYSIS, Job.REVIEW, "no such attempt")
    background.jobs_in(ANALYSIS).update(finished_at=F("finished_at") - timedelta(minutes=1))
    background.tidy()
    background.enqueue(ANALYSIS, Job.REVIEW, "no such attempt")
    assert background.waiting_in(ANALYSIS) == 1


def test_the_admin_does_not_show_jobs():
    admin = browser_client(make_account(is_staff=True, is_superuser=True))
    assert "django_tasks" not in admin.get("/admin/").text


def test_a_job_that_keeps_killing_workers_is_set_aside():
    background.enqueue(ANALYSIS, Job.REVIEW, "a")
    waiting = []
    for worker in "123":
        background.jobs_in(ANALYSIS).get().claim(worker)
        background.recover()
        background.tidy()
        waiting.append(background.waiting_in(ANALYSIS))
    assert waiting == [1, 1, 0]
    with pytest.raises(UnavailableError):
        background.enqueue(ANALYSIS, Job.REVIEW, "a")
