"""The one task that the job queue stores. Queued rows name it by this path, so it cannot move."""

from collections.abc import Callable

from django_tasks import task

HANDLERS: dict[str, Callable[..., None]] = {}
"""The function for each kind of job. Only the worker fills this in, because they use the solver."""


@task()
def perform(job: str, *arguments: str | int) -> None:
    HANDLERS[job](*arguments)
