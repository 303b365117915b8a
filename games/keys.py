"""Short random ids, for things whose links are shared and should not be guessed."""

import re
import secrets

DIGITS = "0123456789abcdefghjkmnpqrstvwxyz"
LENGTH = 12


def new_key() -> str:
    return "".join(secrets.choice(DIGITS) for _ in range(LENGTH))


def is_key(text: str) -> bool:
    """Check this before a lookup, because PostgreSQL raises an error on a null character."""
    return re.fullmatch(f"[{DIGITS}]{{{LENGTH}}}", text) is not None
