"""Judges a specification's checks."""
