"""Importing a subcommand."""

import gc
from importlib import import_module
from types import ModuleType


def imported(name: str) -> ModuleType:
    # Imports make many objects and no garbage.
    gc.disable()
    try:
        module = import_module(name)
        gc.freeze()
    finally:
        gc.enable()
    return module
