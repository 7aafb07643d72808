"""The model client and its roles."""
