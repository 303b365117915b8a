"""Writing and checking the signed proof file, with which anyone can verify a final challenge.

docs/fair-play.md describes the file. Nothing here needs a database or a network.
"""

import json
import mmap
import tempfile
from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from itertools import pairwise
from typing import Annotated, Any, Literal, cast

import msgspec
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from games import engine
from games.engine import Ranking, Status
from games.engine.results import NO_SHOW_ORDER
from games.lib.downloads import json_pieces
from games.lib.text import decode

FORMAT = 2
"""The latest format. It adds `no_show`, and a file with no such game is written as format 1."""
Count = Annotated[int, msgspec.Meta(ge=0, le=2**53)]
_CANONICAL = json.JSONEncoder(sort_keys=True, separators=(",", ":"), default=msgspec.to_builtins)


class Deal(msgspec.Struct):
    slug: str
    game: str
    seed: str
    nonce: str
    board: str
    commitment: str
    golf: bool
    no_undo: bool
    annulled: bool


class Game(msgspec.Struct, omit_defaults=True):
    id: str
    player: int
    name: str
    bot: bool
    ruling: Literal["held", "void"] | None
    actions: str
    times: list[Count]
    status: Status
    moves: Count
    progress: Count
    time_ms: Count
    no_show: bool = False


class Leaderboard(msgspec.Struct):
    by: Ranking
    bots: bool
    rows: list[tuple[int, str]]
    """Each row is a rank and a game's id."""


class Proof(msgspec.Struct):
    format: int
    challenge: Deal
    games: list[Game]
    """The games, in the order in which they started."""
    boards: list[Leaderboard]
    key: str = ""
    signature: str = ""


class UnreadableError(ValueError):
    pass


def signing_key(secret: str) -> Ed25519PrivateKey:
    return Ed25519PrivateKey.from_private_bytes(sha256(f"proofs:{secret}".encode()).digest())


def public_key_hex(key: Ed25519PrivateKey) -> str:
    return key.public_key().public_bytes_raw().hex()


def write(document: dict[str, Any], key: Ed25519PrivateKey) -> Iterator[bytes]:
    """Yield a signed file in pieces, from the fields of `Proof`, with lists as iterators.

    The file is written in the very form that is signed, with the signature added at its end.
    Ed25519 reads its message twice, so the pieces are kept in a temporary file until then.
    """
    content = document | {"key": public_key_hex(key)}
    with tempfile.TemporaryFile() as file:
        pieces = (piece.encode() for piece in json_pieces(content, _CANONICAL))
        for piece, _following in pairwise(pieces):  # This leaves out the closing brace.
            file.write(piece)
            yield piece
        file.write(b"}")
        file.flush()
        with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as signed:
            signature = key.sign(cast(bytes, signed))
    yield f',"signature":"{signature.hex()}"}}'.encode()


def check(data: bytes) -> tuple[Proof, list[str]]:
    """Return the parsed file and a list of its faults. Raises `UnreadableError`."""
    try:
        text = decode(data) or ""
        document = msgspec.json.decode(text, type=dict[str, Any])
        json.loads(text, object_pairs_hook=_refuse_repeated_keys)
        if isinstance(document.get("format"), int) and document["format"] > FORMAT:
            raise UnreadableError("That file is from a later release of SameDeal.")
        proof = msgspec.convert(document, Proof)
    except (msgspec.MsgspecError, RecursionError) as error:
        raise UnreadableError(f"That is not a challenge's file: {error}.") from None
    faults = list(_faults(proof))
    try:
        key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(proof.key))
        key.verify(bytes.fromhex(proof.signature), _signed_bytes(document))
    except (InvalidSignature, ValueError):
        faults.append("The file has been changed since it was signed.")
    return proof, faults


def _refuse_repeated_keys(pairs: list[tuple[str, object]]) -> None:
    """Only a key's last value is signed and checked, but another reader might take its first."""
    for key, count in Counter(key for key, _value in pairs).items():
        if count > 1:
            raise UnreadableError(f"That file has been changed: it repeats the key {key[:40]!r}.")


def _signed_bytes(document: dict[str, Any]) -> bytes:
    """Return the bytes to sign, which do not depend on the file's whitespace or key order."""
    content = {name: value for name, value in document.items() if name != "signature"}
    return _CANONICAL.encode(content).encode()


def _faults(proof: Proof) -> Iterator[str]:
    deal = proof.challenge
    if engine.commitment(deal.nonce, deal.game, deal.seed, deal.board) != deal.commitment:
        yield "The deal is not the one that was committed to."
    try:
        rules = engine.get_game(deal.game)
        opening = engine.Position.start(
            rules,
            deal.seed,
            board=rules.parse_board(deal.board),
            undo_costs=True,
            allows_undo=not deal.no_undo,
        )
    except engine.EngineError as error:
        yield str(error)
        return
    for game in proof.games:
        yield from (f"Game {game.id}: {fault}" for fault in _game_faults(opening, game))
    if not deal.golf and len({game.player for game in proof.games}) != len(proof.games):
        yield "A player has two ranked games."
    published = {(board.by, board.bots): sorted(board.rows) for board in proof.boards}
    for by in [Ranking.MOVES] if deal.golf else Ranking:
        for bots in (False, True):
            if published.pop((by, bots), None) != _rebuild_board(proof, by, bots):
                yield f"The {'bots’ ' * bots}board by {by} does not follow from the games."
    if published or len({(board.by, board.bots) for board in proof.boards}) != len(proof.boards):
        yield "It has a board too many."


def _game_faults(opening: engine.Position, game: Game) -> Iterator[str]:
    try:
        end = opening.replay(map(engine.parse_action, game.actions.split()))
    except engine.EngineError as error:
        yield f"its moves cannot be played: {error}"
        return
    status = Status.EXPIRED if end.status is Status.PLAYING else end.status
    if (status, end.moves, end.progress) != (game.status, game.moves, game.progress):
        yield f"it replays as {status} after {end.moves} moves, with {end.progress} in order."
    if game.no_show and end.moves > end.redeals:
        yield "it is ranked as a no-show, but has moves."
    clock = [0, *game.times, game.time_ms]
    has_stopped = status is Status.EXPIRED or clock[-2] == clock[-1]
    if len(game.times) != end.seq or not has_stopped or any(a > b for a, b in pairwise(clock)):
        yield "its time does not follow from its moves' times."


def _rebuild_board(proof: Proof, by: Ranking, bots: bool) -> list[tuple[int, str]]:
    best: dict[int, tuple[int, str]] = {}
    for game in () if proof.challenge.annulled else proof.games:
        if game.bot == bots and game.ruling is None:
            time_ms = 0 if proof.challenge.golf else game.time_ms
            order = engine.result_order(
                by, status=game.status, moves=game.moves, time_ms=time_ms, progress=game.progress
            )
            order = NO_SHOW_ORDER if game.no_show else order
            if game.player not in best or order < best[game.player][0]:
                best[game.player] = order, game.id
    ranks = engine.ranks([order for order, _ in best.values()])
    return sorted(zip(ranks, (key for _, key in best.values()), strict=True))
