"""The players' page: a small server inside the app, and all that it sends."""
