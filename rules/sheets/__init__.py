"""What is written down before play: characters, craft and their items."""
