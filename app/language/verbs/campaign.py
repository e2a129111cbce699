"""Verbs for fights, game time, notes and encounters."""

from typing import Annotated

from app.language import words
from app.language.context import Context
from app.language.encounters import set_out
from app.language.line_up import as_encounter
from app.language.outcomes import Save
from app.language.verb import Topic, verb
from app.language.words import Duration, One, Prose
from rules.campaign import fights
from rules.dice.pool import RollName
from rules.sheets.items import Encounter
from rules.state.events import Kind
from rules.time import clock, rest


def _paused(context: Context) -> list[str]:
    return [fight.name for fight in context.state.fights.values() if fight.parked]


@verb("fight", Topic.CAMPAIGN)
def fight(context: Context, name: Annotated[str, words.text("NAME", _paused)]) -> None:
    """Pause this fight, and open or resume that one. Those in a paused fight are frozen."""
    fights.switch(context.scene, name)


FightWord = Annotated[str, words.one_of("fight")]
FightName = Annotated[
    str,
    words.text(
        "NAME",
        lambda context: (each.name for each in context.state.fights.values() if fights.is_listed(each)),
    ),
]


@verb("rename", Topic.CAMPAIGN)
def rename(
    context: Context, _what: FightWord, name: FightName, new: Annotated[str, words.text("NEW")]
) -> None:
    """Give a fight another name."""
    fights.rename(context.scene, name, new)


@verb("delete", Topic.CAMPAIGN)
def delete(context: Context, _what: FightWord, name: FightName) -> None:
    """Forget a fight that never started. The party stays."""
    fights.delete(context.scene, name)


@verb("wait", Topic.CAMPAIGN)
def wait(context: Context, time: Duration) -> None:
    """Pass game time: `30s`, `10m`, `2h`, `1d` or `1w`. Running runes stop first, and espers leave."""
    clock.wait(context.scene, time)


@verb("rest", Topic.CAMPAIGN, rolls=(RollName.MEND,))
def rest_(context: Context, time: Duration) -> None:
    """Pass game time, healing. A night restores Edge, energy and Willpower."""
    rest.rest(context.scene, time)


@verb("note", Topic.CAMPAIGN)
def note(context: Context, text: Prose) -> None:
    """Write a private note in the log."""
    context.scene.tell(Kind.NOTE, context.named, what=text)


@verb("say", Topic.CAMPAIGN)
def say(context: Context, text: Prose) -> None:
    """Narrate, for the players to see."""
    context.scene.tell(Kind.SAID, context.named, what=text)


@verb("load", Topic.CAMPAIGN)
def load(
    context: Context,
    encounter: Annotated[
        Encounter,
        words.from_library("ENCOUNTER", Encounter, lambda context: context.library.names(Encounter)),
    ],
) -> None:
    """Set out a saved encounter in the current fight. Party members already here stay as they are."""
    fights.need_fight(context.scene)
    if encounter.names_fight:
        fights.name_if_unnamed(context.scene, encounter.name)
    set_out(context, encounter)
    if encounter.air and not context.state.turn.round:
        context.scene.change_fight(air=True)


@verb("save", Topic.CAMPAIGN, when=r"encounter(\s.*)?")
def save_encounter(
    context: Context,
    _what: Annotated[str, words.one_of("encounter")],
    name: Annotated[str, words.text("NAME")],
) -> Save:
    """Save the present set-up, for `load`: who is here, with their conditions, places and order,
    but not their wounds."""
    return Save(as_encounter(context.history, context.library, name), context.scene.overruled)


@verb("save", Topic.CAMPAIGN)
def save_sheet(context: Context, who: One) -> Save:
    """Save someone's sheet to your folder, for use in any campaign. End with `!` to replace one."""
    return Save(who.own_sheet(), context.scene.overruled)
