"""Runs cases on every side in lockstep."""
