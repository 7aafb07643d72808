"""The visual oracle: pixels, layout or content."""
