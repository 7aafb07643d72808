"""HTTP exchanges, compared as data."""
