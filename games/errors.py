"""Refusals. Operations raise them; pages, the API and commands each show them in their own way."""

from typing import ClassVar


class RefusalError(Exception):
    """A request that was turned down, having changed nothing."""

    status: ClassVar[int]

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


class InvalidError(RefusalError):
    status = 400


class UnauthorizedError(RefusalError):
    status = 401


class ForbiddenError(RefusalError):
    status = 403


class NotFoundError(RefusalError):
    status = 404

    def __init__(self, message: str) -> None:
        super().__init__("not_found", message)


class ConflictError(RefusalError):
    status = 409


class BusyError(RefusalError):
    status = 429


class UnavailableError(RefusalError):
    status = 503
