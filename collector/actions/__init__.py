"""Carries out a step's actions on one device."""
