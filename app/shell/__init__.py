"""The skyrune command and its subcommands."""
