"""A campaign in play: the one path of a command, and the sample fight."""
