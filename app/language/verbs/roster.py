"""Verbs for who is in the fight, and their sheets."""

from collections.abc import Iterator
from typing import Annotated

from app.language import names, tokens, words
from app.language.context import Context
from app.language.verb import Form, Topic, Word, verb
from app.language.words import Copies, Flag, Many
from rules.campaign import fights
from rules.campaign.learning import spell_note
from rules.corrections import by_hand
from rules.dice.pool import RollName
from rules.library import editing, reading
from rules.library.editing import Assignment
from rules.naming import combatant_name, fold, pick
from rules.refusal import AlreadySo, Refusal
from rules.roster import roster
from rules.sheets.sheet import Sheet
from rules.sheets.values import Side
from rules.state.combatant import Combatant, Place
from rules.state.events import Kind
from rules.time import grouping


def _sheet_names(context: Context) -> list[str]:
    party = [who.name for who in context.state.party]
    return [*party, *context.library.names(Sheet), *(sheet.name for sheet in context.state.made.values())]


def find_sheet(context: Context, name: str) -> Sheet:
    """From the library, or else one made in this campaign, or else a party member's."""
    name = pick("sheet", name, _sheet_names(context))
    if context.library.listing(Sheet, name):
        return context.library.get(Sheet, name)
    if made := context.state.made.get(fold(name)):
        return made
    return next(who.sheet for who in context.state.party if who.name == name)


def _like(context: Context, word: str) -> Sheet:
    here = [who for who in context.state.present.values() if fold(who.name) == fold(tokens.unquote(word))]
    return here[0].sheet if here else find_sheet(context, tokens.unquote(word))


def _fields(context: Context) -> Iterator[str]:
    yield from (f"{field}=" for field in (*reading.field_names(context.state.rules), *by_hand.FIELDS))
    for field, values in editing.choices(context.library).items():
        yield from (f"{field}={tokens.quote(value)}" for value in values)


def _fled(context: Context) -> list[Combatant]:
    return [who for who in context.state.absent.values() if who.place is Place.FLED]


def _read_fled(context: Context, word: str) -> list[Combatant]:
    if not _fled(context):
        raise Refusal("nobody has fled")
    return names.many(sorted(_fled(context), key=lambda who: who.id), word)


_SHEET = words.choice("SHEET", lambda context: [Side.PARTY, *_sheet_names(context)])


def _read_sheets(context: Context, word: str) -> list[str]:
    """A comma parts two names, unless it is part of one."""
    is_one_name = fold(tokens.unquote(word)) in map(fold, _sheet_names(context))
    listed = [word] if is_one_name else tokens.items(word) or [word]
    return list(dict.fromkeys(_SHEET.read(context, each) for each in listed))


SheetNames = Annotated[list[str], Word("SHEET", _read_sheets, _SHEET.offer)]
NewName = Annotated[str, Word("NAME", lambda _, word: combatant_name(tokens.unquote(word)))]
Alias = Annotated[str | None, words.text("NAME", form=Form.SPACED)]
Like = Annotated[Sheet | None, Word("SHEET", _like, lambda context: map(tokens.quote, _sheet_names(context)))]
Change = Annotated[Assignment, words.Word("FIELD=VALUE", lambda _, word: word, _fields)]
Fled = Annotated[
    list[Combatant],
    Word("NAMES", _read_fled, lambda context: (tokens.typed(who.name) for who in _fled(context))),
]


def _member(context: Context, name: str) -> Combatant | None:
    return next((who for who in context.state.party if fold(who.name) == fold(name)), None)


def _join(context: Context, sheet: Sheet, name: str, copies: int, *, group: bool, hidden: bool) -> None:
    if sheet.side is not Side.PARTY:
        fights.need_fight(context.scene)
    joined = roster.join(context.scene, sheet, name, copies, group=group, hidden=hidden)
    if sheet.side is Side.PARTY and (note := spell_note(sheet)):
        context.scene.tell(Kind.REMARK, joined[0], what=note)


def _rejoin(context: Context, members: list[Combatant], *, hidden: bool) -> None:
    """Between fights they are already here, so adding them opens the next fight."""
    scene = context.scene
    if not scene.state.between_fights and all(who.id in scene.state.present for who in members):
        name = members[0].name if len(members) == 1 else "the party"
        raise AlreadySo(f"{name} is already here; add SHEET as NAME makes another")
    fights.need_fight(scene)
    for who in members:
        roster.rejoin(scene, scene.change(who, hidden=True) if hidden else scene.now(who))


@verb("add", Topic.ROSTER, rolls=(RollName.INITIATIVE,))
def add(
    context: Context,
    sheets: SheetNames,
    *,
    copies: Copies = 1,
    as_: Alias = None,
    group: Flag = False,
    hidden: Flag = False,
) -> None:
    """Join the fight. A party member comes back wounds and all, and `add party` brings them all.
    `add Wren,Oriel` adds several. A group shares one row and one turn."""
    if as_ and len(sheets) > 1:
        raise Refusal(f"as gives a name to one sheet, not {len(sheets)}")
    already_here = []
    for sheet in sheets:
        try:
            _add(context, sheet, as_, copies, group=group, hidden=hidden)
        except AlreadySo as refusal:
            already_here.append(refusal)
    if len(already_here) == len(sheets):
        raise already_here[0]


def _add(context: Context, sheet: str, as_: str | None, copies: int, *, group: bool, hidden: bool) -> None:
    if sheet == Side.PARTY:
        if not context.state.party:
            raise Refusal("there is no party yet; try new NAME side=party")
        _rejoin(context, context.state.party, hidden=hidden)
        return
    name, found = combatant_name(as_ or sheet), find_sheet(context, sheet)
    member = _member(context, name)
    if member and copies == 1 and (not as_ or member.sheet.name == found.name):
        _rejoin(context, [member], hidden=hidden)
    else:
        _join(context, found, name, copies, group=group, hidden=hidden)


@verb("new", Topic.ROSTER)
def new(
    context: Context,
    name: NewName,
    *changes: Change,
    copies: Copies = 1,
    like: Like = None,
    group: Flag = False,
    hidden: Flag = False,
) -> None:
    """Make a sheet on the spot and add it. A monster needs only `attack=10 damage=7p armor=4`."""
    if copies == 1 and _member(context, name):
        raise AlreadySo(f"{name} is already in the party; set changes them, and add brings them into a fight")
    scene = context.scene
    sheet = by_hand.new_sheet(context.library, (like or Sheet(name=name)).but(name=name), changes)
    scene.state = scene.state._replace(made={**scene.state.made, fold(sheet.name): sheet})
    _join(context, sheet, sheet.name, copies, group=group, hidden=hidden)


@verb("set", Topic.ROSTER)
def set_(context: Context, who: Many, *changes: Change) -> None:
    """Change any value by hand, also with `+=` and `-=`. `edge`, `energy` and a rune bearer's `willpower`
    are the points left; `edge_max` and the like are the ratings."""
    if not changes:
        raise Refusal("FIELD=VALUE is missing: set NAMES FIELD=VALUE …")
    for each in who:
        by_hand.set_values(context.scene, each, changes)


@verb("group", Topic.ROSTER)
def group_(context: Context, who: Many) -> None:
    """Make these one group, with one row and one turn. One name alone leaves its group.
    In mid-fight, nobody gains or loses a turn by it."""
    grouping.form_group(context.scene, who)


@verb("remove", Topic.ROSTER, aliases=("dismiss",))
def remove(context: Context, who: Many) -> None:
    """Leave the fight. Between fights, leave the party."""
    for each in who:
        roster.remove(context.scene, each)


@verb("flee", Topic.ROSTER)
def flee(context: Context, who: Many) -> None:
    """Leave, and be remembered. A craft takes everyone aboard."""
    for each in who:
        roster.flee(context.scene, each)


@verb("return", Topic.ROSTER, rolls=(RollName.INITIATIVE,))
def return_(context: Context, who: Fled) -> None:
    """Come back as they fled, in this fight or a later one."""
    fights.need_fight(context.scene)
    for each in sorted(who, key=lambda each: not each.sheet.is_craft):
        roster.come_back(context.scene, each)


def _conceal(context: Context, who: list[Combatant], *, hidden: bool) -> None:
    if all(each.hidden == hidden for each in who):
        raise Refusal(f"{who[0].name} is {'already' if hidden else 'not'} hidden")
    for each in who:
        roster.set_hidden(context.scene, each, hidden=hidden)


@verb("hide", Topic.ROSTER)
def hide(context: Context, who: Many) -> None:
    """Keep someone out of the players' view and log."""
    _conceal(context, who, hidden=True)


@verb("reveal", Topic.ROSTER)
def reveal(context: Context, who: Many) -> None:
    """Show someone to the players."""
    _conceal(context, who, hidden=False)


@verb("refresh", Topic.ROSTER)
def refresh(context: Context, who: Many) -> None:
    """Reread the sheet from its file. Wounds, and all that was spent, learned or bought, stay."""
    for each in who:
        by_hand.refresh(context.scene, each)


@verb("dice", Topic.ROSTER)
def dice(
    context: Context,
    who: Annotated[str, Word("NAMES", lambda _, word: word, lambda _: Side)],
    whose: Annotated[str, words.one_of("real", "app")],
) -> None:
    """Choose who rolls real dice; the app then asks for each of their rolls.
    A side includes those who join later."""
    scene, real = context.scene, whose == "real"
    for item in tokens.items(who):
        if fold(item) in list(Side):
            side, sides = Side(item), scene.state.world.real_dice
            scene.change_world(real_dice=sides | {side} if real else sides - {side})
            scene.tell(Kind.SET, what=f"{side}: {whose} dice")
            members = [
                each for each in scene.state.present.values() if each.side is side and each.sheet.real_dice
            ]
        else:
            members = names.many(scene.state.present.values(), item)
        for each in members:
            if not real and each.side in scene.state.world.real_dice:
                raise Refusal(f"the whole of {each.side} rolls real dice; first use dice {each.side} app")
            scene.tell(Kind.SET, each, what=f"{whose} dice")
            scene.change(each, sheet=each.sheet.but(real_dice=real))
