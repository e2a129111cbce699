"""One pane a file. A pane turns a view into lines, and holds no rule."""
