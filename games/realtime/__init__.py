"""Websockets. A move goes one way: frame, typed message, engine, action log, answer, watchers."""
