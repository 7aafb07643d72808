"""Settings, packs and secrets, and the plumbing that reads files, runs commands and fetches addresses."""
