"""`twinrun explore`: walking both sides with no cases."""
