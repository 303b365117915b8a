"""Deals, challenges and attempts, and everything that plays or watches them."""
