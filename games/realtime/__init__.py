"""Websockets. A move travels one way: frame, typed message, engine, action log, reply, watchers."""
