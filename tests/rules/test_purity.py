import ast
from pathlib import Path

import rules

OUTSIDE = {"textual", "rich", "app", "content", "sqlite3", "os", "pathlib", "time", "datetime"}


def test_the_rules_import_no_screen_content_files_or_clock():
    imported = set()
    for file in Path(rules.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module.split(".")[0])
    assert "pydantic" in imported
    assert not imported & OUTSIDE
