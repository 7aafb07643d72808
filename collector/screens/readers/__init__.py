"""One reader for each dialect of page source. Only they know a platform or a toolkit."""
