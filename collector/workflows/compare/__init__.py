"""`compare`: two artifacts, or two folders of them."""
