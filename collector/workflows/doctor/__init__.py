"""`doctor`: what this machine lacks, and each fix."""
