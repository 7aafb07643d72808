"""Reads written cases: one reader a format, all giving one plan."""
