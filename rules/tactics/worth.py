"""What things are worth to the tactics. 1 is worth taking one ordinary enemy out of the fight."""

from functools import lru_cache
from typing import NamedTuple

from rules.actions import arms, casting
from rules.dice.pool import total
from rules.games.choosing import unhurt_stats
from rules.games.game import boxes
from rules.games.parts import remembered
from rules.games.stats import Stats
from rules.library.library import Library
from rules.scene.forecast import Harm
from rules.sheets.house import Rules
from rules.sheets.items import Condition, Ending, Preference, Temperament
from rules.sheets.sheet import Sheet
from rules.sheets.values import Attribute, Side

_HITS_PER_DIE = 1 / 3
_ONE_TURN = (Ending.ATTACK, Ending.OWN_TURN, Ending.PASS)


class Mind(NamedTuple):
    """A temperament, ready for use. content/temperaments.toml says what each weight means."""

    prefers: Preference
    boldness: float
    flees_at: float | None
    threat: float
    drop: float
    preferred: float
    spread: float
    turn: float
    horizon: float
    area: float
    crash: float
    position: float
    low: float
    passenger: float
    climb: float
    crew: float
    drain: float
    item: float
    thrown: float
    service: float
    energy: float
    heal: float
    hurt: float
    rise: float
    stabilise: float
    die: float
    guard: float
    mute: float
    held: float
    helpless: float
    long_shot: float
    least: float


@remembered
def mind_of(library: Library, stats: Stats) -> Mind:
    """A sheet whose temperament has left the content plays as its side does."""
    sheet, defaults = stats.sheet, stats.rules.tactics
    name = sheet.temperament
    if name is None or not library.listing(Temperament, name):
        name = defaults.party if sheet.side is Side.PARTY else defaults.others
    return _mind(library.get(Temperament, name))


@lru_cache(maxsize=64)
def _mind(temperament: Temperament) -> Mind:
    return Mind(temperament.prefers, temperament.boldness, temperament.flees_at, **temperament.weights)


@remembered
def menace(stats: Stats) -> float:
    """Roughly its hits plus its damage value in a round. It only ranks targets, so it need not be exact."""
    sheet, rules = stats.sheet, stats.rules
    blows = [stats.ratings[Attribute.STRENGTH] / 2]
    for weapon in sheet.arms:
        dice = total(arms.weapon_dice(stats, weapon, False, False))
        blows.append(dice * _HITS_PER_DIE + boxes(rules, arms.damage_in(stats, weapon.damage)))
    for spell in sheet.spells:
        force = min(spell.force or stats.ratings[Attribute.MAGIC], stats.ratings[Attribute.MAGIC])
        blows.append(total(casting.casting_dice(stats)) * _HITS_PER_DIE + force)
    for ability in sheet.abilities:
        if ability.damage and not ability.when:
            blows.append(boxes(rules, arms.damage_in(stats, ability.damage)))
    for known in sheet.runes:
        if known.rune.damage:
            blows.append(known.level * rules.runes.damage_per_level + sheet.energy_control)
    return max(1.0, *blows) * stats.passes


@remembered
def of_sheet(sheet: Sheet, rules: Rules) -> float:
    """The menace of someone who has not joined yet."""
    return menace(unhurt_stats(sheet, rules, ()))


def share_of(harm: Harm, room: tuple[int, int]) -> float:
    """How much of what is left of its tracks the damage would take."""
    physical, stun = room
    if physical <= 0 or stun <= 0:
        return 0.0
    return sum(harm.physical[:physical]) / physical + sum(harm.stun[:stun]) / stun


def _each_round(mind: Mind, condition: Condition, bearer: Stats) -> float:
    """What it does for its bearer, as a share of their turn."""
    casts = bool(bearer.sheet.spells or bearer.sheet.magicite)
    offence = condition.dice + condition.attack_dice + condition.damage_bonus + condition.melee_dice / 2
    defence = condition.defend_dice + condition.armor + condition.spell_resist_dice / 2
    defence += sum(condition.attributes.values()) + (bearer.skill("dodge") if condition.full_defence else 0)
    share = offence * mind.die + defence * mind.guard
    share += max(1 - bearer.passes, condition.passes) / bearer.passes
    if condition.reflects:
        share += mind.die
    if condition.no_casting and casts:
        share -= mind.mute
    if condition.held:
        share -= mind.held
    if condition.no_turn or condition.changes_side:
        share = -2 if condition.changes_side else -1
    return share


def only_stops_spells(mind: Mind, condition: Condition, bearer: Stats) -> bool:
    if not (condition.reflects or condition.spell_resist_dice > 0):
        return False
    return _each_round(mind, condition.but(reflects=False, spell_resist_dice=0), bearer) <= 0


def of_condition(mind: Mind, condition: Condition, bearer: Stats, rounds: float | None = None) -> float:
    """Positive for a boon, and negative for an ailment."""
    rounds = min(rounds or mind.horizon, mind.horizon)
    if condition.ends in _ONE_TURN:
        rounds = 1
    elif condition.ends is Ending.DAMAGE:
        rounds /= 2
    worth = _each_round(mind, condition, bearer) * mind.turn
    if condition.recurring:
        worth -= condition.recurring.amount / bearer.boxes
    return worth * rounds
