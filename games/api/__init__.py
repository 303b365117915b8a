"""The routes under /api/v1 that concern players, challenges and attempts."""
