"""The websocket messages. docs/api.md describes them for people who write clients."""

import math
import sys
from enum import StrEnum
from typing import Annotated, Any, TypeAlias

import msgspec

from games import engine
from games.server.receive_queue import MAX_FRAME_LENGTH

# These are the codes with which the server closes a socket.
SIGNED_OUT = 4401
FORBIDDEN = 4403
TOO_MANY = 4429
UNAVAILABLE = 4503

Seq: TypeAlias = Annotated[int, msgspec.Meta(ge=1, le=2**31 - 1)]


class Code(StrEnum):
    ILLEGAL = "illegal"
    STALE = "stale"
    FINISHED = "finished"
    MALFORMED = "malformed"
    RATE_LIMITED = "rate_limited"
    UNAVAILABLE = "unavailable"


class RejectedError(Exception):
    """The client's message was rejected, and nothing was changed."""

    def __init__(self, code: Code, message: str, seq: int | None, **details: object) -> None:
        super().__init__(message)
        self.code = code
        self.seq = seq
        self._details = details

    def frame(self) -> str:
        return frame("rejected", seq=self.seq, code=self.code, message=str(self), **self._details)


class Sync(msgspec.Struct, tag="sync"):
    pass


class Ping(msgspec.Struct, tag="ping"):
    pass


class Numbered(msgspec.Struct):
    seq: Seq


class Move(Numbered, tag="move"):
    card: str
    to: Annotated[int, msgspec.Meta(ge=0, le=999)]

    def __post_init__(self) -> None:
        if self.card not in _CARDS:
            raise ValueError("`card` must be a rank and a suit, such as TD")

    @property
    def action(self) -> engine.Action:
        return engine.Move(sys.intern(self.card), self.to)


class _Command(Numbered):
    @property
    def action(self) -> engine.Action:
        return engine.Command(str(self.__struct_config__.tag))


class Undo(_Command, tag="undo"):
    pass


class Redeal(_Command, tag="redeal"):
    pass


class Resign(_Command, tag="resign"):
    pass


ActionMessage: TypeAlias = Move | Undo | Redeal | Resign

_CARDS = frozenset(engine.DECK)
_decoder: msgspec.json.Decoder[ActionMessage | Sync | Ping] = msgspec.json.Decoder(
    ActionMessage | Sync | Ping
)
_encoder = msgspec.json.Encoder()
_DECODE_ERRORS = (msgspec.DecodeError, RecursionError, UnicodeError)


def parse(text: str | None) -> ActionMessage | Sync | Ping:
    """Parse a frame's text, which is None for a binary frame. Raises only `RejectedError`."""
    if text is None or len(text) > MAX_FRAME_LENGTH:
        reason = f"Send JSON in a text frame of at most {MAX_FRAME_LENGTH} characters."
        raise RejectedError(Code.MALFORMED, reason, None)
    try:
        return _decoder.decode(text)
    except _DECODE_ERRORS as error:
        reason = f"That is not a message: {error}."
        raise RejectedError(Code.MALFORMED, reason, _extract_seq(text)) from None


def rate_limited(text: str | None, seconds: float) -> RejectedError:
    reason = "Too many messages. Wait a moment, and send it again."
    seq = _extract_seq(text) if text else None
    return RejectedError(Code.RATE_LIMITED, reason, seq, retry_ms=math.ceil(1000 * seconds))


def frame(kind: str, /, **fields: Any) -> str:
    return _encoder.encode({"type": kind, **fields}).decode()


def _extract_seq(text: str) -> int | None:
    try:
        return msgspec.json.decode(text, type=Numbered).seq
    except _DECODE_ERRORS:
        return None
