"""The defect matrix: how often a broken app passes, and how often a sound one raises an alarm."""
