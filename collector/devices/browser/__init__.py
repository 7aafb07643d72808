"""The `web` platform, in Chromium."""
