"""A run as one file or message: JUnit, JSON, Markdown, a brief, a shared page."""
