"""Phones and browsers behind one small protocol."""
