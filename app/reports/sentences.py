"""Events put into words."""

from collections.abc import Iterable
from functools import cache, partial
from itertools import groupby
from string import Formatter

from app.campaign.entry import Entry
from rules.calendar import duration
from rules.dice.pool import Die
from rules.naming import split_copy
from rules.sheets.values import Damage, Side
from rules.state.events import Event, Kind

# For each kind, the first wording whose fields are all known. {s} is the verb's ending.
WORDINGS: dict[Kind, tuple[str, ...]] = {
    Kind.JOINED: ("{who} join{s} {side}",),
    Kind.LEFT: ("{who} leave{s}",),
    Kind.FLED: ("{who} flee{s}",),
    Kind.RETURNED: ("{who} return{s}",),
    Kind.HIDDEN: ("{who}: hidden",),
    Kind.REVEALED: ("{who} appear{s}",),
    Kind.SET: ("{who} set by hand: {what}", "Set by hand: {what}"),
    Kind.REFRESHED: ("{who}: sheet reread",),
    Kind.OVERRULED: ("Overruled: {what}",),
    Kind.RULES_CHANGED: ("The house rules change",),
    Kind.NOTE: ("Note on {who}: {what}", "Note: {what}"),
    Kind.SAID: ("{who}: “{what}”", "“{what}”"),
    Kind.ROLLED: (
        "{who} rolls {what}: {hits} against {against}, {verdict}",
        "{who} rolls {what}: {hits}",
        "{what}: {hits} against {against}, {verdict}",
        "{what}: {hits}",
    ),
    Kind.REMARK: ("{who} {what}",),
    Kind.FIGHT_OPENED: ("New fight: {what}",),
    Kind.FIGHT_RESUMED: ("{what} resumes",),
    Kind.FIGHT_STARTED: ("{what} begins",),
    Kind.FIGHT_ENDED: ("{what} ends",),
    Kind.AIRBORNE: ("The fight is in the air",),
    Kind.AMBUSH: ("Ambush by {what}",),
    Kind.ROUND: ("Round {amount}",),
    Kind.PASS: ("Pass {amount}",),
    Kind.TURN: ("{who}'s turn",),
    Kind.DELAYED: ("{who} delays",),
    Kind.STEPPED_IN: ("{who} steps in",),
    Kind.EXTRA_ACTION: ("{who}: more actions than one turn holds",),
    Kind.WAITED: ("Time passes: {time}",),
    Kind.RESTED: ("Rest: {time}",),
    Kind.FROZEN: ("{who} stay{s} frozen in {what}, and get{s} no rest",),
    Kind.RESTORED: ("{who} regain{s} all that was spent",),
    Kind.ATTACKED: ("{who} attacks {other} with {what}",),
    Kind.CAST: ("{who} casts {what} (Force {amount}) on {other}", "{who} casts {what} on {other}"),
    Kind.STRUCK: (
        "{who} strikes at {other} with {what}: {successes}",
        "{who} strikes at {other} with {what}",
    ),
    Kind.HIT: ("{who}: {hits} to {against}",),
    Kind.MISSED: ("{who}: {hits} to {against}, a miss", "{who}: a miss"),
    Kind.RESISTED: ("{who}: DV {damage}, resists {against}",),
    Kind.HURT: ("{who} take{s} {damage} from {what}", "{who} take{s} {damage}", "{who} take{s} a wound"),
    Kind.DRAINED: (
        "{who} takes {damage} from {what}",
        "{who} takes {damage} drain",
        "{who} resists the drain",
    ),
    Kind.UNHARMED: ("{who}: unharmed ({what})", "{who}: unharmed"),
    Kind.HEALED: ("{who} heal{s} {damage} by {what}", "{who} heal{s} {damage}", "{who} heal{s}"),
    Kind.STATUS: ("{who} is {what}",),
    Kind.STABILISED: ("{who}: stable",),
    Kind.GAINED: ("{who} gain{s} {what}",),
    Kind.LOST: ("{who} lose{s} {what}",),
    Kind.RECOVERED: ("{who} picks up the {what}",),
    Kind.WIELDED: ("{who} take{s} up the {what}",),
    Kind.EDGE: ("{who} spends Edge ({what})",),
    Kind.GLITCH: ("{who} glitches ({what})", "A glitch"),
    Kind.CRITICAL_GLITCH: ("{who} glitches critically ({what})", "A critical glitch"),
    Kind.BOTCH: ("{who} botches ({what})", "A botch"),
    Kind.BOARDED: ("{who} board{s} {other}",),
    Kind.TOOK_HELM: ("{who} takes the helm of {other}",),
    Kind.UNBOARDED: ("{who} leave{s} {other}",),
    Kind.TOOK_OFF: ("{who} take{s} off, at Position {amount}",),
    Kind.LANDED: ("{who} land{s}",),
    Kind.CLIMBED: ("{who} climbs: {hits} against {against}", "{who} climbs"),
    Kind.POSITION: (
        "{who} Position {against} → {amount}, set {what}",
        "{who} Position {amount}, set {what}",
        "{who} Position {against} → {amount}",
        "{who} Position {amount}",
    ),
    Kind.PULLED_UP: ("{who} pulls up: {hits} against {against}", "{who} pulls up"),
    Kind.CRASHED: ("{who} crashes",),
    Kind.SUMMONED: ("{who} summons {other}: {hits} to {against}", "{who} summons {other}"),
    Kind.NO_ANSWER: ("{who} calls {what} in vain: {hits} to {against}", "{who} calls {what} in vain"),
    Kind.SERVICES: ("{who} owes {services}",),
    Kind.DEPARTED: ("{who} depart{s}",),
    Kind.LEARNED: ("{who} learns {what}",),
    Kind.BOUGHT: ("{who} buys a service from {what} ({amount} in all)",),
    Kind.KEYED: ("{who} keys {what}",),
    Kind.KEY_FAILED: ("{who} fails to key {what}",),
    Kind.WARMING: ("{what} warms up for {rounds}",),
    Kind.RUNNING: ("{who}'s {what} runs",),
    Kind.STALLED: ("{who}'s {what} fails for this round",),
    Kind.STOPPED: ("{who}'s {what} stops",),
    Kind.OVERHEATED: ("{who}'s {what} overheats: {damage}",),
    Kind.IGNITED: ("{who}'s {what} IGNITES: {damage}", "{who}'s {what} IGNITES"),
    Kind.COOLED: ("{who}'s {what} is cool",),
    Kind.RAN_DRY: ("{who}'s {what} runs dry (d10: {amount})",),
    Kind.LOCKED: ("{who}'s {what} is locked for {time}",),
    Kind.ENERGY_LOST: ("{who} loses {amount} energy",),
    Kind.WILLPOWER_LOST: ("{who} loses {amount} Willpower",),
    Kind.ADVANCED: ("{who} learns level {amount} of {what}",),
    Kind.NOT_ADVANCED: ("{who} fails to learn level {amount} of {what}, and loses its experience",),
    Kind.AMENDED: ("Amends {amount}",),
    Kind.RETRACTED: ("Retracts {amount}",),
    Kind.REVERSED: ("{who}: {what}",),
    Kind.IRREVERSIBLE: ("Not given back to {who}: {what}", "Not given back: {what}"),
    Kind.REWOUND: ("Rewound to entry {amount}",),
}
_SIDES = {Side.PARTY: "the party", Side.FOES: "the foes", Side.NEUTRAL: "as neutral"}
_OPENERS = (Kind.ATTACKED, Kind.CAST, Kind.STRUCK)
_STEPS = (Kind.HIT, Kind.MISSED, Kind.RESISTED)
_RESULTS = (Kind.HURT, Kind.UNHARMED)
_MAY_FOLLOW: dict[Kind, tuple[Kind, ...]] = {
    **dict.fromkeys(_OPENERS, _STEPS + _RESULTS),
    Kind.HIT: (Kind.RESISTED, *_RESULTS),
    Kind.RESISTED: _RESULTS,
    Kind.HURT: (Kind.POSITION,),
    Kind.CLIMBED: (Kind.POSITION,),
}


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def listed(names: list[str]) -> str:
    """Names in a row, with a run of copies as one range."""
    runs: list[list[tuple[str, int | None]]] = []
    for stem, number in map(split_copy, names):
        if number and runs and runs[-1][-1] == (stem, number - 1):
            runs[-1].append((stem, number))
        else:
            runs.append([(stem, number)])
    return ", ".join(
        f"{run[0][0]} {run[0][1] or ''}".strip() + (f"–{run[-1][1]}" if len(run) > 1 else "") for run in runs
    )


@cache
def _fields(wording: str) -> frozenset[str]:
    return frozenset(field for _, field, _, _ in Formatter().parse(wording) if field)


def _phrase(entry: Entry, events: list[Event]) -> str:
    event = events[0]
    who = list(dict.fromkeys(entry.name(each.who) for each in events))
    other = list(dict.fromkeys(entry.name(each.other) for each in events))
    known: dict[str, object] = {"who": listed(who), "other": listed(other), "what": event.what}
    known |= {"amount": event.amount, "against": event.against, "damage": event.damage}
    if event.kind is Kind.JOINED and event.who is not None:
        role = entry.roles[event.who]
        known["side"] = _SIDES[role.side] + ", hidden" * role.hidden
    if (amount := event.amount) is not None:
        known |= {noun + "s": counted(amount, noun) for noun in ("hit", "round", "service")}
        known["successes"] = counted(amount, "success", "successes") if amount else "a miss"
        if event.kind is Kind.ROLLED and any(roll.die is Die.D10 for roll in entry.rolls):
            known["hits"] = counted(amount, "success", "successes")
        known["time"] = duration(amount)
        known["verdict"] = "success" if amount >= (event.against or 0) else "failure"
    known = {field: value for field, value in known.items() if value is not None and value != ""}
    known["s"] = "s" if len(who) == 1 else ""
    wording = next((each for each in WORDINGS[event.kind] if _fields(each) <= known.keys()), "")
    return wording.format_map(known)


def _together(entry: Entry, event: Event) -> object:
    """Neighbouring events that agree in this are told as one."""
    if event.kind is Kind.JOINED and event.who is not None:
        return entry.roles[event.who][1:]
    if event.kind is Kind.CAST:
        return (event.kind, event.who, event.what)
    if "{s}" in WORDINGS[event.kind][0] or event.kind in (Kind.HIDDEN, Kind.SET, Kind.STABILISED):
        return (event.kind, event.other, event.what, event.amount, event.damage)
    return id(event)


def _totalled(events: Iterable[Event]) -> list[Event]:
    """Harm or healing that comes to someone in a row, or again and again from one cause, is told in sum."""
    kept: list[Event] = []
    places: dict[object, int] = {}
    for event in events:
        if event.kind in (Kind.HURT, Kind.HEALED) and event.damage:
            key = (event.kind, event.who, event.what, event.damage.type)
            place = places.get(key)
            if (
                place is not None
                and (event.what or place == len(kept) - 1)
                and (so_far := kept[place].damage)
            ):
                kept[place] = kept[place].but(damage=Damage(so_far.amount + event.damage.amount, so_far.type))
                continue
            places[key] = len(kept)
        kept.append(event)
    return kept


def phrases(entry: Entry) -> list[str]:
    """The steps of a blow or a climb run on in the phrase that opened it."""
    said: list[str] = []
    opened, about = 0, None
    may_follow: tuple[Kind, ...] = ()
    for _, run in groupby(_totalled(entry.events), partial(_together, entry)):
        events = list(run)
        event, phrase = events[0], _phrase(entry, events)
        if len(events) == 1 and event.who == about and event.kind in may_follow:
            step = phrase.removeprefix(entry.name(about)).lstrip(": ")
            # With no roll before it, a bare "takes 6P" would seem to be said of the attacker.
            joined = ": " in said[opened] or event.kind is Kind.POSITION
            said[opened] += f", {step}" if joined else f": {phrase if event.kind is Kind.HURT else step}"
            may_follow = _MAY_FOLLOW.get(event.kind, ())
        else:
            said.append(phrase)
            if event.kind in _MAY_FOLLOW:
                opened, may_follow = len(said) - 1, _MAY_FOLLOW[event.kind]
                about = None if len(events) > 1 else event.other if event.kind in _OPENERS else event.who
    return [phrase for phrase in said if phrase]


def sentence(entry: Entry) -> str:
    said = phrases(entry)
    if any(roll.typed for roll in entry.rolls):
        said.append("Typed dice")
    closed = (each if each.endswith((".", "!", "?", "”")) else f"{each}." for each in said)
    return " ".join(closed) or entry.line
