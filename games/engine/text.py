"""Making untrusted text safe to print."""


def printable(text: str) -> str:
    """Replace unprintable characters with "?", so that a file cannot send codes to a terminal."""
    return "".join(char if char.isprintable() else "?" for char in text)
