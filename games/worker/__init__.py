"""The process that runs the solver. Of this package, the web process imports only `supervisor`."""
