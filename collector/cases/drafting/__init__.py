"""What the readers share, to turn lines, labels and tables into cases."""
