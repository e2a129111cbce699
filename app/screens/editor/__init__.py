"""The editor: a form for a sheet, an item or an ability, beside what comes of it."""
