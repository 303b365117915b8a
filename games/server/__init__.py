"""The code that relies on the internals of daphne, autobahn, Twisted or Django.

docs/server.md lists those internals, and says how to upgrade the libraries.
"""
