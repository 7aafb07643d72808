"""Puts the site on a git branch."""
