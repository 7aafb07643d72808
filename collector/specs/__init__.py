"""The specification language."""
