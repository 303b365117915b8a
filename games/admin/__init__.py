from . import attempts, challenges

__all__ = ["attempts", "challenges"]
