"""Seeds, shuffles and commitments. Published deals depend on these, so they must never change."""

import unicodedata
from hashlib import sha256

from .cards import DECK, Card
from .errors import NotationError

MAX_SEED_LENGTH = 64


def clean_seed(text: str) -> str:
    """Return the seed in its normal form, or raise `NotationError` if it is not a valid seed."""
    seed = text.strip()
    # Normalising a huge text can take minutes, and could not shrink it to a valid length.
    if len(seed) <= 16 * MAX_SEED_LENGTH:
        seed = unicodedata.normalize("NFC", seed)
    if not 1 <= len(seed) <= MAX_SEED_LENGTH:
        raise NotationError(f"A seed has 1 to {MAX_SEED_LENGTH} characters, not {len(seed)}.")
    if any(char == "\0" or unicodedata.category(char) == "Cs" for char in seed):
        raise NotationError("A seed must be valid Unicode text, without null characters.")
    return seed


def shuffle(game: str, seed: str, number: int) -> list[Card]:
    """All 52 cards in the order of shuffle `number`: 0 is the deal, and the rest are redeals."""
    prefix = f"{game}:{clean_seed(seed)}:{number}:"
    return sorted(DECK, key=lambda card: sha256((prefix + card).encode()).digest())


def commitment(nonce: str, game: str, seed: str, board: str) -> str:
    """The digest that binds a challenge to its deal without revealing it."""
    return sha256(f"{nonce}:{game}:{seed}:{board}".encode()).hexdigest()
