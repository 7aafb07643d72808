"""Reads specifications and gathers what `verify` checks them against."""
