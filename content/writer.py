"""Writing sheets, items and encounters as TOML that people can read."""

import os
import re
import shutil
from hashlib import sha256
from pathlib import Path
from typing import Any

import tomli_w

from rules.library.editing import spelt
from rules.library.library import Library, Shelf
from rules.naming import fold
from rules.refusal import Refusal, Ruling
from rules.sheets.checking import Table
from rules.sheets.items import Armor, Item
from rules.sheets.sheet import KnownRune, Magicite, Sheet

_STAMP = "# Saved by Skyrune ({}). Edit it freely: Skyrune never rewrites a file that was edited.\n"


def _fields(item: Item) -> Table:
    return item.model_dump(mode="json", exclude_defaults=True, exclude_none=True)


def _written(library: Library, value: Any) -> Any:
    """An item goes by its name where the library holds the very same one, and in full otherwise."""
    match value:
        case KnownRune():
            other = {} if value.of_class else {"class": False}
            return {"name": _written(library, value.rune), "level": value.level} | other
        case Magicite():
            return {"spell": _written(library, value.spell), "force": value.force}
        case Armor() if spelt(value) != value.name:
            return spelt(value)
        case Item():
            return value.name if is_listed_as(library, value) else _fields(value)
    return value


def as_toml(library: Library, item: Item) -> str:
    table, shelf = _fields(item), next(each.value for each in Shelf if each.model is type(item))
    if isinstance(item, Sheet):
        shelf = table.pop("kind", Shelf.CHARACTER.value)
        for field in table.keys() & {"weapons", "armor", "spells", "magicite", "runes", "abilities"}:
            table[field] = [_written(library, each) for each in getattr(item, field)]
    # Dumped as one table and re-headed, since tomli-w would fold a short list of tables into one line.
    return tomli_w.dumps({shelf: table}).replace(f"[{shelf}]", f"[[{shelf}]]", 1)


def _stamped(body: str) -> str:
    return _STAMP.format(sha256(body.encode()).hexdigest()[:12]) + body


def is_ours(file: Path) -> bool:
    """Whether the file is exactly as Skyrune saved it."""
    text = file.read_text(encoding="utf-8-sig", errors="replace")
    return text == _stamped(text.partition("\n")[2])


def save(library: Library, item: Item, folder: Path, *, replace: bool = False) -> Path:
    """Write the item to a file of its own. Another of its name gives way only with `replace`."""
    listing = library.listing(type(item), item.name)
    # Shipped entries have bare file names as their source, and are simply overridden.
    source = Path(listing.source) if listing and Path(listing.source).is_absolute() else None
    try:
        if source and source.exists() and not is_ours(source):
            raise Refusal(
                f"{item.name} is defined in {source}, which was written by hand; "
                "edit it there, or save under another name"
            )
        if listing and not replace and not is_listed_as(library, item):
            raise Ruling(f"saving would replace the {listing.name} in {listing.source}, for every campaign")
        file = source or _free_name(folder, item.name)
        write_atomically(file, _stamped(as_toml(library, item)))
    except OSError as fault:
        raise Refusal(f"cannot save {item.name}: {fault.strerror}") from None
    return file


def is_listed_as(library: Library, item: Item) -> bool:
    try:
        return library.get(type(item), item.name) == item
    except Refusal:
        return False


def _free_name(folder: Path, name: str) -> Path:
    stem = re.sub(r"\W+", "-", name.lower()).strip("-") or fold(name).encode().hex()
    file, number = folder / f"{stem}.toml", 1
    while file.exists():
        number += 1
        file = folder / f"{stem}-{number}.toml"
    return file


def write_atomically(file: Path, text: str) -> None:
    """A link stays a link, and a file keeps its permissions."""
    file = Path(os.path.realpath(file))
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("x", encoding="utf-8") as stream:
            if file.exists():
                shutil.copymode(file, draft)
            stream.write(text)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
