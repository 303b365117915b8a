"""Searching text whatever its letter case."""

import re
from typing import Any

from django.db.models import CharField, TextField
from django.db.models.lookups import Regex

# These letters have more than two forms. Turkish has an I with a dot and one without.
_FAMILIES = ("iIıİ", "σςΣ")


class ContainsInAnyCase(Regex):
    """The lookup `anycase`, which is `icontains` for every alphabet.

    SQLite knows the case of only ASCII letters, and so does PostgreSQL in the C locale.
    """

    def get_prep_lookup(self) -> Any:
        return "".join(map(_in_any_case, self.rhs))


def _in_any_case(char: str) -> str:
    forms = {char, char.lower(), char.upper()}.union(*(each for each in _FAMILIES if char in each))
    letters = sorted(form for form in forms if len(form) == 1)
    return f"[{''.join(letters)}]" if len(letters) > 1 else re.escape(char)


def register() -> None:
    for field in (CharField, TextField):
        field.register_lookup(ContainsInAnyCase, "anycase")
