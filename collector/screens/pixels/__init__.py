"""Reads screenshots, and draws on them."""
