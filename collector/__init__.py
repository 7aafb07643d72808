"""Gathers evidence and judges it."""
