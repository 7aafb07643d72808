"""Compares the two sides of a step."""
