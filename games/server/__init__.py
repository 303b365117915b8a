"""All code that relies on the internals of daphne, autobahn, Twisted or Django."""
