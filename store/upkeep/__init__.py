"""Checking, merging and pruning stores."""
