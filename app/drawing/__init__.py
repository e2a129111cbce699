"""What every pane is drawn with: inked text, scrolling and names."""
