"""The data and golden oracles: JSON against JSON."""
