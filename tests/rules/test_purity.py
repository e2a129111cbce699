import ast
from pathlib import Path

import rules

OUTSIDE = {"textual", "rich", "app", "content", "sqlite3", "os", "pathlib", "time", "datetime"}


def imports(files):
    imported = set()
    for file in files:
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module.split(".")[0])
    return imported


def test_the_rules_import_no_screen_content_files_or_clock():
    imported = imports(Path(rules.__file__).parent.rglob("*.py"))
    assert "pydantic" in imported
    assert not imported & OUTSIDE


def test_the_arena_needs_nothing_of_the_app():
    imported = imports([Path(__file__).with_name("arena.py")])
    assert "rules" in imported
    assert not imported & {"app", "tests"}
