"""Making outside text safe for a terminal."""


def printable(text: str) -> str:
    """Text from apps and cases cannot move the cursor or recolour the terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in "\n\t\u00a0\u202f" else "\ufffd" for c in text)
