from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest

from games.errors import ConflictError, InvalidError


@contextmanager
def noticing(request: HttpRequest) -> Iterator[None]:
    """Show a refusal that the user can act on as a notice, on the page that follows."""
    try:
        yield
    except (InvalidError, ConflictError) as refusal:
        messages.warning(request, refusal.message)


def cleaned(form: BaseForm) -> dict[str, Any]:
    """The values of a form whose page offers nothing invalid."""
    if not form.is_valid():
        raise InvalidError("invalid", " ".join(str(each[0]) for each in form.errors.values()))
    return form.cleaned_data
