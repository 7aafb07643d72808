"""The plan that every case file is read into, and the phrases that code understands."""
