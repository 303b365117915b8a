"""Settings, and the routes that put the apps together."""
