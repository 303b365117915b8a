"""The errors that refuse a request. Pages, the API and commands each display them differently."""

from typing import ClassVar


class RefusalError(Exception):
    """The request was refused, and nothing was changed."""

    status: ClassVar[int]

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.headers: dict[str, str] = {}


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


class RateLimitedError(BusyError):
    def __init__(self, message: str, retry_seconds: int) -> None:
        super().__init__("rate_limited", message)
        self.headers = {"Retry-After": str(retry_seconds)}


class UnavailableError(RefusalError):
    status = 503
