"""How passwords are hashed."""

import os
import threading

from django.contrib.auth.hashers import Argon2PasswordHasher

# More hashes at once than there are cores would only take more memory.
_cores = threading.BoundedSemaphore(os.cpu_count() or 1)


class Argon2Hasher(Argon2PasswordHasher):
    """Argon2id with 19 MiB and two passes.

    It resists guessing by its use of memory, so it needs about a tenth of the CPU of Django's
    default. That lets a whole school sign in within two minutes.
    """

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        with _cores:
            return super().encode(password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        with _cores:
            return super().verify(password, encoded)
