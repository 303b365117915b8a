"""Screening wins, reports, rulings, and checking stored results against their logs."""
