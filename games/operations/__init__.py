"""What people do to challenges and attempts. Pages, API, sockets and commands all call these."""
