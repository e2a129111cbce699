"""The command language, which keys, the command line and scripts all speak."""
