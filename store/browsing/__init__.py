"""Datasette, set up for a store."""
