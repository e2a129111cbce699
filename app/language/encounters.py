"""Playing the commands that set out an encounter."""

from contextlib import suppress

from app.language.context import Context
from app.language.parsing import Command, parse
from app.language.performing import perform
from rules.dice.dice import Dice
from rules.refusal import AlreadySo, Refusal
from rules.scene.scene import Scene
from rules.sheets.items import Encounter
from rules.sheets.values import Side
from rules.state.combatant import Combatant
from rules.state.fight import Fight, Initiative, Turn
from rules.state.state import State

_SETTING_OUT = (
    *("add", "new", "set", "give", "group", "board", "init", "move", "ties"),
    *("condition", "hurt", "hide", "position", "takeoff", "note", "say"),
)


def _with_only_the_party(state: State) -> State:
    fight = Fight(id=state.fight.id, name=state.fight.name)
    return state._replace(
        turn=Turn(),
        initiative=Initiative(),
        fights={**state.fights, fight.id: fight},
        present={who.id: who for who in state.present.values() if who.side is Side.PARTY},
        absent={who.id: who for who in state.absent.values() if who.side is Side.PARTY},
    )


class _Names:
    """An encounter's names mean the party and its own members, as they would be called in an empty fight.

    Where others have been in the fight, it is also played in an empty one to learn those names.
    """

    def __init__(self, scene: Scene) -> None:
        self._before = before = scene.state
        crowded = before.fight.joined.keys() - {who.id for who in before.party}
        self._empty = (
            Context(Scene(_with_only_the_party(before), scene.library, Dice(""))) if crowded else None
        )

    def play_too(self, command: Command) -> None:
        if self._empty and command.verb.name in ("add", "new", "set"):
            with suppress(Refusal):
                perform(self._empty, command)

    def _newcomers(self, state: State) -> list[Combatant]:
        return [state.present[who] for who in sorted(state.present) if not self._before.find(who)]

    def meant(self, state: State) -> list[Combatant]:
        twins = (
            zip(self._newcomers(state), self._newcomers(self._empty.state), strict=False)
            if self._empty
            else ()
        )
        names = {who.id: twin.name for who, twin in twins if who.name != twin.name}
        return [
            who.but(name=names[who.id]) if who.id in names else who
            for who in state.present.values()
            if who.id not in self._before.present or who.side is Side.PARTY
        ]


def set_out(context: Context, encounter: Encounter) -> None:
    names = _Names(context.scene)
    for line in encounter.commands:
        context.narrowed = names.meant(context.state)
        try:
            if command := parse(line):
                if command.verb.name not in _SETTING_OUT:
                    raise Refusal(f"an encounter may use only {', '.join(_SETTING_OUT)}")
                context.scene.overruled = command.overruled
                perform(context, command)
                names.play_too(command)
        except AlreadySo:
            continue
        except Refusal as refusal:
            raise Refusal(f"encounter '{encounter.name}': commands: at '{line}': {refusal}") from None
