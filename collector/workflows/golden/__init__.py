"""`golden`: input and expected pairs against a port."""
