"""The words for each kind of event.

A wording is the first of its templates whose fields are all known. In a template, `[…]` is left out
unless its fields are known, and `*…*` is the result. `{s}`, `{es}`, `{is}` and `{has}` agree with `{who}`.
The fields in `ARITHMETIC` are known only when that is asked for.
"""

from typing import NamedTuple

from app.reports.phrase import Tone
from app.reports.trimming import FULL_DEFENCE
from rules.sheets.items import Trigger
from rules.state.events import Kind, Why

ARITHMETIC = frozenset({"sums", "force", "face", "spared", "exposed"})


class Wording(NamedTuple):
    tone: Tone
    templates: tuple[str, ...]


def _in(tone: Tone, *templates: str) -> Wording:
    return Wording(tone, templates)


def _plain(*templates: str) -> Wording:
    return Wording(Tone.PLAIN, templates)


WORDINGS: dict[Kind, Wording] = {
    Kind.JOINED: _plain("{who} join{s} {side}"),
    Kind.LEFT: _plain("{who} leave{s}"),
    Kind.FLED: _plain("{who} *flee{s}*"),
    Kind.RETURNED: _plain("{who} return{s}"),
    Kind.HIDDEN: _plain("{who} {is} hidden"),
    Kind.REVEALED: _plain("{who} *appear{s}*"),
    Kind.SET: _in(Tone.CORRECTION, "{who} {is} set by hand: {text}", "Set by hand: {text}"),
    Kind.REFRESHED: _in(Tone.CORRECTION, "{who}: sheet reread"),
    Kind.OVERRULED: _in(Tone.CORRECTION, "Overruled: {text}"),
    Kind.RULES_CHANGED: _in(Tone.CORRECTION, "The house rules change"),
    Kind.NOTE: _in(Tone.NOTE, "Note[ on {who}]: *{text}*"),
    Kind.SAID: _in(Tone.SPEECH, "[{who}: ]*“{text}”*"),
    Kind.ROLLED: _plain(
        "{who} rolls {what}: *{hits}[ against {against}, {verdict}]*",
        "{what}: *{hits}[ against {against}, {verdict}]*",
    ),
    Kind.SUMMED: _plain("{who} rolls {text}: *{amount}*", "{text}: *{amount}*"),
    Kind.REMARK: _in(Tone.NOTE, "{who} {text}"),
    #
    Kind.FIGHT_OPENED: _in(Tone.STAGE, "New fight: *{text}*"),
    Kind.FIGHT_RESUMED: _in(Tone.STAGE, "*{text} resumes*"),
    Kind.FIGHT_STARTED: _in(Tone.STAGE, "*{text} begins*"),
    Kind.FIGHT_ENDED: _in(Tone.STAGE, "*{text} ends*"),
    Kind.FIGHT_RENAMED: _in(Tone.CORRECTION, "The fight is renamed {text}"),
    Kind.FIGHT_DELETED: _in(Tone.CORRECTION, "{text} is deleted"),
    Kind.DECIDED: _in(Tone.STAGE, "*The {text} win*"),
    Kind.AIRBORNE: _in(Tone.STAGE, "The fight is in the air"),
    Kind.AMBUSH: _in(Tone.DANGER, "*Ambush* by the {text}"),
    Kind.ROUND: _in(Tone.STAGE, "*Round {amount}*"),
    Kind.PASS: _in(Tone.ROUTINE, "Pass {amount}"),
    Kind.TURN: _in(Tone.ROUTINE, "{who}'s turn"),
    Kind.DELAYED: _plain("{who} delays"),
    Kind.STEPPED_IN: _plain("{who} steps in"),
    Kind.IDLED: _in(Tone.ROUTINE, "{who} find{s} nothing to do"),
    Kind.EXTRA_ACTION: _in(Tone.CORRECTION, "{who} take{s} more actions than one turn holds"),
    Kind.WAITED: _in(Tone.STAGE, "Time passes: {time}"),
    Kind.RESTED: _in(Tone.STAGE, "A rest of {time}"),
    Kind.FROZEN: _in(Tone.NOTE, "{who} stay{s} frozen in {text}, and get{s} no rest"),
    Kind.RESTORED: _in(Tone.HEAL, "{who} regain{s} all that was spent"),
    #
    Kind.ATTACKED: _plain("{who} [{returning}]attack{s}[ {other}][ with {what}][: {outcome}]"),
    Kind.CAST: _plain("{who} [{returning}]cast{s} {what}[ (Force {force})][ on {other}][: {outcome}]"),
    Kind.STRUCK: _plain("{who} [{returning}]strike{s}[ at {other}][ with {what}][: {outcome}]"),
    Kind.USED: _plain("{who} use{s} {what}[ on {other}][: {outcome}]"),
    Kind.TRIGGERED: _plain("{who}'s {what} *triggers*[ {trigger}][, on {other}][: {outcome}]"),
    Kind.REMINDED: _in(Tone.NOTE, "Reminder[ for {who}]: *{text}*"),
    Kind.REFLECTED: _plain("{who} *reflect{s}* {what}[ back at {other}][: {outcome}]"),
    Kind.RETURNED_FIRE: _plain("{who} return{s} fire[ on {other}]"),
    Kind.FAILED: _in(Tone.MISS, "It *fails* on {who}[ ({sums})]"),
    Kind.HIT: _plain("{who}: {sums}"),
    Kind.MISSED: _in(Tone.MISS, "{who}: [{sums}, ]*a miss*"),
    Kind.RESISTED: _plain("{who}: {sums}"),
    Kind.HURT: _in(
        Tone.HARM, "{who} take{s} *{damage}*[{more}][ from {what}]", "{who} {is} *wounded*[ by {what}]"
    ),
    Kind.DRAINED: _in(
        Tone.HARM, "{who} take{s} *{damage}* from {what}", "{who} take{s} *{damage}* drain", "{who} {spared}"
    ),
    Kind.UNHARMED: _in(Tone.MISS, "{who} {is} *unharmed*[ ({text})]"),
    Kind.HEALED: _in(Tone.HEAL, "{who} heal{s} *{damage}*[{more}][ by {what}]", "{who} *heal{s}*"),
    Kind.STATUS: _in(Tone.FALL, "{who} *{is} {text}*"),
    Kind.STABILISED: _in(Tone.HEAL, "{who} *{is} stable*"),
    Kind.REGAINED: _in(Tone.HEAL, "{who} regain{s} *[{amount} ]{text}*"),
    Kind.GAINED: _plain("{who} {is} *{state}*"),
    Kind.LOST: _plain("{who} {is} no longer {state}"),
    Kind.RECOVERED: _plain("{who} picks up the {what}"),
    Kind.WIELDED: _plain("{who} take{s} up the {what}"),
    Kind.EDGE: _plain("{who} spend{s} *Edge*[ {purpose}]"),
    Kind.GLITCH: _in(Tone.GLITCH, "{who} *glitch{es}*[ {during}]", "*A glitch*[ {during}]"),
    Kind.CRITICAL_GLITCH: _in(
        Tone.GLITCH, "{who} *glitch{es} critically*[ {during}]", "*A critical glitch*[ {during}]"
    ),
    Kind.BOTCH: _in(Tone.GLITCH, "{who} *botch{es}*[ {during}]", "*A botch*[ {during}]"),
    #
    Kind.BOARDED: _plain("{who} board{s} {other}"),
    Kind.TOOK_HELM: _plain("{who} takes the helm of {other}"),
    Kind.UNBOARDED: _plain("{who} leave{s} {other}"),
    Kind.TOOK_OFF: _plain("{who} take{s} off, at Position *{amount}*"),
    Kind.LANDED: _plain("{who} land{s}"),
    Kind.CLIMBED: _plain("{who} climbs *{move}*[ ({sums})]", "{who} climbs, but gets no higher[ ({sums})]"),
    Kind.ASSISTED: _plain("{who} assist{s} the helm[: *{bonus}*]"),
    Kind.EXPOSED: _plain(
        "{who} {is} {exposed} to those aboard {other}", "{who} {is} {exposed} to the ground"
    ),
    Kind.POSITION: _plain("{who} rise{s} *{move}*", "{who} {is} at Position *{amount}*"),
    Kind.PULLED_UP: _in(Tone.DANGER, "{who} falls [{shortfall} ]below 0, but *pulls up*[ ({sums})]"),
    Kind.CRASHED: _in(Tone.CRASH, "{who} *crashes[: {impact}]*"),
    #
    Kind.SUMMONED: _plain("{who} summons {other}[: {sums}]"),
    Kind.NO_ANSWER: _in(Tone.MISS, "{who} calls {what} *in vain*[: {sums}]"),
    Kind.SERVICES: _plain("{who} owes {services}"),
    Kind.DEPARTED: _plain("{who} depart{s}"),
    Kind.LEARNED: _plain("{who} learns {what}"),
    Kind.BOUGHT: _plain("{who} buys a service from {what} ({amount} in all)"),
    Kind.PURCHASED: _plain("{who} buy{s} {thing}[ for *{price} gil*]"),
    Kind.SOLD: _plain("{who} sell{s} {thing}[ for *{price} gil*]"),
    Kind.PAID_XP: _plain("{who} pay{s} *{price} xp*"),
    Kind.GAVE: _plain("{who} give{s} {thing} to {other}"),
    Kind.RECEIVED: _plain("{who} [{each} ]get{s} {thing}"),
    Kind.LOOTED: _in(Tone.STAGE, "The spoils are shared out"),
    #
    Kind.KEYED: _plain("{who} keys {what}"),
    Kind.KEY_FAILED: _in(Tone.MISS, "{who} *fails* to key {what}"),
    Kind.WARMING: _plain("{what} warms up for {rounds}"),
    Kind.RUNNING: _plain("{who}'s {what} runs"),
    Kind.STALLED: _in(Tone.GLITCH, "{who}'s {what} *fails* for this round"),
    Kind.STOPPED: _plain("{who}'s {what} stops"),
    Kind.OVERHEATED: _in(Tone.DANGER, "{who}'s {what} *overheats[: {damage}]*"),
    Kind.IGNITED: _in(Tone.CRASH, "{who}'s {what} *ignites[: {damage}]*"),
    Kind.COOLED: _plain("{who}'s {what} is cool"),
    Kind.RAN_DRY: _in(Tone.DANGER, "{who}'s {what} *runs dry*[ (d10: {face})]"),
    Kind.LOCKED: _in(Tone.DANGER, "{who}'s {what} is *locked* for {time}"),
    Kind.ENERGY_LOST: _plain("{who} loses {amount} energy"),
    Kind.WILLPOWER_LOST: _plain("{who} loses {amount} Willpower"),
    Kind.ADVANCED: _plain("{who} learns *level {amount}* of {what}"),
    Kind.NOT_ADVANCED: _in(
        Tone.MISS, "{who} *fails* to learn level {amount} of {what}, and loses its experience"
    ),
    #
    Kind.AMENDED: _in(Tone.CORRECTION, "*Amends {amount}*"),
    Kind.RETRACTED: _in(Tone.CORRECTION, "*Retracts {amount}*"),
    Kind.REVERSED: _in(Tone.CORRECTION, "{who}: {text}"),
    Kind.IRREVERSIBLE: _in(Tone.CORRECTION, "Not reversed[ for {who}]: {text}"),
    Kind.REWOUND: _in(Tone.CORRECTION, "*Rewound to entry {amount}*"),
}

_HITS = _plain("{who} [{returning}]hits {other} with {what}[: {outcome}]")
_MISSES = _plain("{who} [{returning}]*misses* {other} with {what}")
# The wordings for one way that a kind of event can go.
CASES: dict[tuple[Kind, str], Wording] = {
    (Kind.ATTACKED, "hit"): _HITS,
    (Kind.ATTACKED, "miss"): _MISSES,
    (Kind.STRUCK, "hit"): _HITS,
    (Kind.STRUCK, "miss"): _MISSES,
    (Kind.JOINED, "again"): _plain("{who} join{s} the fight"),
    (Kind.ROLLED, "together"): _plain("A roll of {what}[ against {against}]: {results}"),
    (Kind.HURT, "dying"): _in(Tone.HARM, "{who} bleed{s}[ *{damage}*][{more}]"),
    (Kind.HEALED, "nothing"): _plain("{who} heal{s} nothing"),
    (Kind.HEALED, "repaired"): _in(Tone.HEAL, "{who} {is} *repaired[: {damage}]*[{more}][ by {what}]"),
    (Kind.HEALED, "sound"): _plain("{who} need{s} no repair"),
    (Kind.GAINED, FULL_DEFENCE): _plain("{who} give{s} up an action for *full defence*"),
    (Kind.STATUS, "up"): _in(Tone.HEAL, "{who} *{is} up again*"),
    (Kind.STATUS, "stable"): WORDINGS[Kind.STABILISED],
    (Kind.STATUS, "dead"): _in(Tone.DEATH, "{who} *die{s}*"),
    (Kind.CLIMBED, "failed"): _in(Tone.DANGER, "{who} *fails to climb*[ ({sums})][, and drops *{move}*]"),
    (Kind.CLIMBED, "slipped"): _in(Tone.DANGER, "{who} climbs[ ({sums})], but slips *{move}*"),
    (Kind.DECIDED, "party"): _in(Tone.STAGE, "*The party wins*"),
    (Kind.CRASHED, "tested"): _in(
        Tone.CRASH,
        "{who} {plunges} [{shortfall} ]below 0, fails to pull up[ ({sums})][ {helm}], "
        "and *crashes[: {impact}]*",
    ),
    (Kind.CRASHED, Why.KNOCKED_OUT): _in(
        Tone.CRASH, "{who} falls out of the sky[ from {height}] and *crashes[: {impact}]*"
    ),
    (Kind.CRASHED, Why.LEFT_THE_DECK): _in(
        Tone.CRASH, "{who} *falls to the ground*[ from {height}][: *{impact}*]"
    ),
    (Kind.POSITION, Why.ATTACKING): _plain("{who} dive{s} *{move}*"),
    (Kind.POSITION, Why.ADRIFT): _in(Tone.DANGER, "{who} drift{s} down *{move}*"),
    (Kind.POSITION, "down"): _plain("{who} drop{s} *{move}*"),
    (Kind.POSITION, "by hand"): _in(Tone.CORRECTION, "{who} {is} set by hand at Position *{amount}*"),
}

# What a glitch was in. One in the action's own roll needs no more words.
DURING = {
    "defend": "in defence",
    "resist": "in resisting",
    "drain": "against the drain",
    "damage": "for damage",
    "crash": "in the dive",
    "landing": "on impact",
    "will": "in keying",
    "warm": "in warming up",
}
PLUNGES = {Why.ATTACKING: "dives", Why.HIT: "is knocked", Why.FAILED_CLIMB: "stalls", Why.ADRIFT: "drifts"}
TRIGGERS = {
    Trigger.START: "as the fight starts",
    Trigger.ROUND: "as the round ends",
    Trigger.HALF: "at half strength",
    Trigger.HIT: "in answer to the hit",
    Trigger.DOWN: "on going down",
}
EDGE_PURPOSES = {
    "more dice": "for more dice",
    "roll again": "to roll again",
    "cancel a glitch": "to cancel a glitch",
    "go first": "to go first",
    "one more pass": "for one more pass",
}
_ADJECTIVES = {"prone", "blind", "slow", "berserk", "fleet", "mighty", "stormborne", "adamant", "held"}
_STATES = {
    "called shot": "calling a shot",
    "charm": "charmed",
    "confuse": "confused",
    "cover": "in cover",
    FULL_DEFENCE: "on full defence",
    "petrify": "petrified",
    "poison": "poisoned",
    "silence": "silenced",
    "sleep": "asleep",
    "stop": "stopped",
    "toad": "a toad",
}


def state_of(condition: str) -> str:
    """What follows "is" for one who bears it."""
    if condition in _ADJECTIVES or condition.endswith(("ed", "ing")):
        return condition
    return _STATES.get(condition, f"under {condition}")
