import pytest

from content import loader, writer
from rules.sheets.sheet import Sheet


def test_every_shipped_sheet_is_written_and_read_back_whole(tmp_path):
    library, _ = loader.load()
    sheets = [library.get(Sheet, name) for name in library.names(Sheet)]
    for sheet in sheets:
        writer.save(library, sheet, tmp_path)
    again, problems = loader.load([tmp_path])
    assert problems == []
    assert all(again.listing(Sheet, sheet.name).source.startswith(str(tmp_path)) for sheet in sheets)
    assert [again.get(Sheet, sheet.name) for sheet in sheets] == sheets


def test_a_sheet_made_on_the_spot_is_saved_and_saved_again_to_one_file(table, open_table, home):
    table('new "../Ogre" x2 body=8 attack=10 damage=7p armor=6/4', "save 1", "set 1 body=9")
    table.refuses("save 1", "would replace")
    table("save 1 !")
    assert [file.name for file in home.rglob("*") if file.is_file()] == ["ogre.toml"]
    assert open_table(name="other")('add "../Ogre"')["../Ogre"].sheet == table["../Ogre 1"].sheet


def test_a_file_written_or_edited_by_hand_is_never_rewritten(table, home):
    table("new Ogre", "save Ogre")
    file = home / "content" / "ogre.toml"
    file.write_text(edited := file.read_text() + "# mine now\n")
    table.refuses("save Ogre !", "written by hand")
    table("new Ogre!!! body=4", "save 2")
    assert file.read_text() == edited


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    file = tmp_path / "sheet.toml"
    file.write_text("old")
    monkeypatch.setattr("os.fsync", lambda _: (_ for _ in ()).throw(OSError("full")))
    with pytest.raises(OSError, match="full"):
        writer.write_atomically(file, "new")
    assert (file.read_text(), list(tmp_path.iterdir())) == ("old", [file])
