"""The command line: keys, editing, completion, previews and real-dice prompts. No Textual here."""
