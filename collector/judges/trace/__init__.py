"""The trace oracle."""
