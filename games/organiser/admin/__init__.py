"""The Django admin for challenges, attempts and the audit log."""
