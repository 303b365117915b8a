"""Boards, all derived from stored attempts."""
