"""Everything that is read out of the store for people and CI."""
