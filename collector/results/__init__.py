"""Records judged steps, names their findings, and keeps what people decided about them."""
