"""One module a command. Each is named after its command, and holds it as `command`."""
