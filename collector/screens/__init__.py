"""Turns page sources and screenshots into elements, and pairs them across screens."""
