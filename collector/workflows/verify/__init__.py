"""`verify`: a specification against the live API and screens."""
