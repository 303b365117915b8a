from tests.support.sockets import ada, attempt, bob, cup, socket, url

__all__ = ["ada", "attempt", "bob", "cup", "socket", "url"]
