"""Decides a written expectation on one side's screen."""
