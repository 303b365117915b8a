"""Guests, accounts and their credentials."""
