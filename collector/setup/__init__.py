"""Getting a project started: what this machine has, what it lacks, and the first files."""
