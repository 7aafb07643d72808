"""Removing secrets. The store's writes, the terminal and the model's prompts all pass through `texts.SECRETS`."""
