"""The routes under /api/v1 that concern players, challenges, attempts, races and clubs."""
