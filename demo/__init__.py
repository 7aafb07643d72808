"""The example shop on two simulated phones."""
