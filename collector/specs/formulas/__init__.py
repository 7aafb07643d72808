"""Formulas: reading them, and working them out."""
