"""What each command does. Only here are the other folders wired together."""
