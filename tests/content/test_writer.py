import tomllib

import pytest

from content import loader, writer
from rules.library.library import Shelf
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


def test_every_other_shipped_entry_is_written_and_read_back_whole(tmp_path):
    library, _ = loader.load()
    shelves = [shelf for shelf in Shelf if shelf.model is not Sheet]
    entries = [library.get(shelf.model, name) for shelf in shelves for name in library.names(shelf.model)]
    (tmp_path / "all.toml").write_text("".join(writer.as_toml(library, each) for each in entries), "utf-8")
    again, problems = loader.load([tmp_path])
    assert problems == []
    assert all(again.listing(type(each), each.name).source.endswith("all.toml") for each in entries)
    assert [again.get(type(each), each.name) for each in entries] == entries


def test_a_sheet_names_its_abilities_and_its_bag(open_table, home):
    kit = '[[item]]\nname = "Hi-Tonic of Armour"\n[[ability]]\nname = "Knit"\nwhen = "round"\nheal = "2p"'
    table = open_table(kit)('new Hydra abilities=Knit items="Hi-Tonic of Armour:2" gil=5', "save Hydra")
    written = tomllib.loads((home / "content" / "hydra.toml").read_text("utf-8"))["character"][0]
    assert (written["abilities"], written["items"]) == (["Knit"], {"Hi-Tonic of Armour": 2})
    assert table("add Hydra as Other")["Other"].items == {"Hi-Tonic of Armour": 2}
