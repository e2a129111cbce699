"""Reversing one old entry. Later entries and the turn stand, and nobody rolls again."""

from collections.abc import Callable
from typing import NamedTuple

from rules import limits
from rules.effects import conditions, tracks
from rules.naming import fold
from rules.refusal import Refusal
from rules.roster import roster
from rules.roster.spoils import is_beaten, together
from rules.runes import heat
from rules.scene.scene import Scene
from rules.sheets.items import Ending
from rules.state.combatant import ActiveCondition, Combatant, Place, Seat, Status, Usage
from rules.state.events import Kind
from rules.state.state import State

# Every field of a combatant or its seat that a retraction leaves as it is, and why.
# Only a test reads it, and fails for a field that is neither here nor reversed.
EXEMPT = {
    "id": "it never changes",
    "rules": "house rules follow the content files",
    "fight": "coming and going stand, and the log says so",
    "place": "coming and going stand, and the log says so",
    "summoner": "it never changes; retracting the summoning dismisses the esper",
    "hidden": "no correction may show the players a secret",
    "bleeding": "it counts time, which stands",
    "mending": "it counts time, which stands",
    "seat.number": "it never changes within a fight",
    "seat.group": "turns have been taken in the groups as they were",
    "seat.aboard": "later moves build on it, and the log says so",
    "seat.pilot": "later moves build on it, and the log says so",
    "seat.position_at_turn": "it belongs to the turn, which stands",
}
_SPENT = {"edge_spent": "Edge", "energy_spent": "energy", "willpower_spent": "Willpower"}
# Fields of a seat that go back only if nothing has changed them since, with what the log says of it.
_IF_UNCHANGED_SINCE = {
    "assisted": "assistance as before",
    "exposed_to": "exposure as before",
    "attacked": "",
    "has_attacked": "",
}


class Past(NamedTuple):
    """The entry to be reversed."""

    number: int
    before: State
    after: State
    only_words: bool  # It is worth striking out even if it changed nothing, as a note or a miss.
    least: Callable[[int, str], int]  # The lowest that a combatant's count has stood since.

    def without(self, now: Combatant, field: str) -> int:
        """A count as it would be without the entry. What was healed or regained since is gone."""
        was, became, present = (
            int(getattr(each, field)) for each in (self.before.find(now.id), self.after.find(now.id), now)
        )
        added = became - was
        return present - (min(added, max(0, self.least(now.id, field) - min(0, was))) if added > 0 else added)


def retract(scene: Scene, past: Past) -> None:
    entry, before, after = past.number, past.before, past.after
    if after.between_fights and not before.between_fights:
        raise Refusal(f"entry {entry} ended a fight; undo or rewind takes that back")
    scene.tell(Kind.RETRACTED, amount=entry)
    scene.change_world(retracted=scene.state.world.retracted | {entry})
    for who in {**before.present, **before.absent, **after.present, **after.absent}:
        _reverse_one(scene, who, past)
    _reverse_the_fight(scene, before, after)
    if not past.only_words and all(event.kind is not Kind.REVERSED for event in scene.events):
        raise Refusal(f"entry {entry} has no damage, cost or condition that can still be reversed")
    if (before.turn.round, before.turn.actor) != (after.turn.round, after.turn.actor):
        scene.tell(Kind.IRREVERSIBLE, what="the turn that passed")
    if before.world.clock != after.world.clock:
        scene.tell(Kind.IRREVERSIBLE, what="the time that passed")


def _reverse_one(scene: Scene, who: int, past: Past) -> None:
    before, after = past.before, past.after
    was, became, now = before.find(who), after.find(who), scene.state.find(who)
    if was == became:
        return
    if was and became and now:
        _reverse(scene, was, became, now, past)
        if was.is_up and not became.is_up and scene.state.turn != after.turn:
            _cannot_give_back(scene, now, "any turn missed while down")
        if was.place is not became.place and before.world.fight == after.world.fight:
            _cannot_give_back(scene, now, "their coming or going")
    elif became and now:
        _unmake(scene, now)
    elif was and became:
        _cannot_give_back(scene, became, "anything, having left since")
        # Loot that is taken back is left with the fight, to be shared again.
        if is_beaten(was) and not together([became]):
            scene.change_fight(was.fight, spoils=together([scene.state.fights[was.fight].spoils, was]))
    elif was:
        _cannot_give_back(scene, was, "their place in the fight")


def _reverse_the_fight(scene: Scene, before: State, after: State) -> None:
    for fight in before.fights.values():
        later = after.fights.get(fight.id)
        if later and fight.spoils and not later.spoils:
            scene.change_fight(fight.id, spoils=together([scene.state.fights[fight.id].spoils, fight.spoils]))
    turn = scene.state.turn
    if (turn.round, turn.pass_number, turn.fired) == (
        after.turn.round,
        after.turn.pass_number,
        after.turn.fired,
    ):
        same_pass = (before.turn.round, before.turn.pass_number) == (turn.round, turn.pass_number)
        if same_pass and before.world.fight == scene.state.world.fight:
            scene.change_turn(fired=before.turn.fired)


def _report(scene: Scene, who: Combatant, what: str) -> None:
    scene.tell(Kind.REVERSED, who, what=what)


def _cannot_give_back(scene: Scene, who: Combatant, what: str) -> None:
    scene.tell(Kind.IRREVERSIBLE, who, what=what)


def _unmake(scene: Scene, who: Combatant) -> None:
    """An esper goes back where it came from. Anyone else stays until removed."""
    if who.summoner is None or who.place is not Place.HERE or scene.state.turn.actor == who.id:
        _cannot_give_back(scene, who, "their joining; remove does that")
    else:
        _report(scene, who, "is unsummoned")
        roster.dismiss(scene, who)


def _reverse(scene: Scene, was: Combatant, became: Combatant, now: Combatant, past: Past) -> None:
    _reverse_runes(scene, was, became, past.before)
    _reverse_tracks(scene, was, became, past)
    for field, label in _SPENT.items():
        if regained := getattr(now, field) - past.without(now, field):
            _report(scene, now, f"{label} {regained:+}")
            scene.change(now, **{field: past.without(now, field)})
    _reverse_counts(scene, was, became)
    _reverse_conditions(scene, was, became, past.before)
    _reverse_sheet(scene, was, became)
    _reverse_identity(scene, was, became)
    if was.fight == became.fight == now.fight == scene.state.world.fight and now.place is Place.HERE:
        _reverse_position(scene, was, became)
        _reverse_seat(scene, was, became)


def _reverse_counts(scene: Scene, was: Combatant, became: Combatant) -> None:
    for field in ("services", "gil", "xp"):
        old, new, present = (getattr(each, field) for each in (was, became, scene.now(was)))
        if change := (old or 0) - (new or 0):
            restored = _given_back(scene, was, field, present or 0, change)
            scene.change(was, **{field: None if old is None and not restored else restored})
        elif old != new == present:
            _report(scene, was, f"{field} as before")
            scene.change(was, **{field: old})
    for field, label in (("purchased", "{} services"), ("items", "{}")):
        old, new, counts = getattr(was, field), getattr(became, field), dict(getattr(scene.now(was), field))
        for name in old | new:
            if change := old.get(name, 0) - new.get(name, 0):
                counts[name] = _given_back(scene, was, label.format(name), counts.get(name, 0), change)
        if old != new:
            most = limits.AMOUNT if field == "items" else limits.RATING
            kept = {name: min(most, count) for name, count in counts.items() if count or field == "purchased"}
            scene.change(was, **{field: kept})


def _given_back(scene: Scene, who: Combatant, label: str, present: int, change: int) -> int:
    restored = max(0, present + change)
    if restored != present:
        _report(scene, who, f"{label} {restored - present:+}")
    if present + change < 0:
        _cannot_give_back(scene, who, f"{-present - change} {label}, spent since")
    return restored


def _reverse_tracks(scene: Scene, was: Combatant, became: Combatant, past: Past) -> None:
    now = scene.now(was)
    floor = tracks.heat_marks(now)
    physical = max(floor.physical, past.without(now, "physical"))
    stun = max(floor.stun, min(now.stun_max, past.without(now, "stun")))
    aggravated = min(physical, max(0, past.without(now, "aggravated")))
    labels = (*now.unhurt.health.labels, "aggravated")
    old, new = (
        (now.physical - now.aggravated, now.stun, now.aggravated),
        (physical - aggravated, stun, aggravated),
    )
    for label, marked, left in zip(labels, old, new, strict=True):
        if marked != left:
            _report(scene, now, f"{label} {marked} → {left}")
    if old != new:
        now = scene.change(now, physical=physical, stun=stun, aggravated=aggravated, dead=False)
    if became.stable != was.stable and now.stable == became.stable and now.status is Status.DYING:
        _report(scene, now, "is stable again" if was.stable else "is no longer stable")
        scene.change(now, stable=was.stable)


def _as_it_would_be(active: ActiveCondition, before: State, now: State) -> ActiveCondition | None:
    """A condition that was taken away, had it stayed. None if it would have ended by itself since."""
    ends, turn, earlier = active.condition.ends, now.turn, before.turn
    fight_over = now.world.fight != before.world.fight
    pass_over = fight_over or (turn.round, turn.pass_number) != (earlier.round, earlier.pass_number)
    turn_came = active.until in (turn.acted if pass_over else turn.acted - earlier.acted)
    turn_ended = active.turn_begun and turn.actor != earlier.actor
    if fight_over and (active.until or ends is Ending.FIGHT):
        return None
    if turn_came or turn_ended or (pass_over and ends is Ending.PASS):
        return None
    if active.seconds is None:
        return active
    left = active.seconds - (now.world.clock - before.world.clock)
    return active.but(seconds=left) if left > 0 else None


def _reverse_conditions(scene: Scene, was: Combatant, became: Combatant, before: State) -> None:
    old, new = ({active.id: active for active in each.conditions} for each in (was, became))
    told, gone = (
        len(scene.events),
        [each for each in scene.now(was).conditions if each.id in new.keys() - old],
    )
    conditions.end(scene, was, lambda active: active.id in new and active.id not in old)
    ended, scene.events[told:] = scene.events[told:], []
    for each in gone:
        _report(scene, was, f"is no longer {each.condition.name}")
    scene.events.extend(event for event in ended if event.kind is not Kind.LOST)
    for active in filter(None, (_as_it_would_be(each, before, scene.state) for each in old.values())):
        now = scene.now(was)
        if active.id not in new and (not active.rune or now.rune(active.rune).running):
            _report(scene, now, f"has {active.condition.name} back")
            scene.change(now, conditions=(*now.conditions, active))


def _reverse_runes(scene: Scene, was: Combatant, became: Combatant, before: State) -> None:
    for name, new in became.runes.items():
        old, now = was.rune(name), scene.now(was)
        if old.but(struck=new.struck) == new:
            continue
        rune = now.rune(name)
        # The end of its fight would have stopped it anyway.
        if rune == new and not (old.on and before.world.fight != scene.state.world.fight):
            _report(scene, now, f"{name} is {old.phase}, as it was")
            scene.change(now, runes=now.runes | {name: old})
            continue
        _report(scene, now, f"{name}'s counts go back")
        counts = ("keyings", "experience", "rounds_used", "learned")
        scene.change_rune(
            now,
            name,
            **{
                each: max(0, getattr(rune, each) - getattr(new, each) + getattr(old, each)) for each in counts
            },
        )
        if new.locked > old.locked:
            scene.change_rune(now, name, locked=min(rune.locked, old.locked))
        if new.on and not old.on and rune.keyings == new.keyings:
            heat.stop(scene, now, name)
        if new.on != old.on or new.heat != old.heat:
            _cannot_give_back(scene, now, f"what {name} has done since")


def _reverse_sheet(scene: Scene, was: Combatant, became: Combatant) -> None:
    if was.sheet == became.sheet:
        return
    now = scene.now(was)
    restored = {}
    for field, old in was.sheet:
        if field not in type(was.sheet).model_fields or old == (new := getattr(became.sheet, field)):
            continue
        present = getattr(now.sheet, field)
        if present == new:
            restored[field] = old
            _report(scene, now, f"{field} as before")
        else:
            _cannot_give_back(scene, now, f"{field}, changed again since")
    scene.change(now, sheet=now.sheet.but(**restored))


def _reverse_identity(scene: Scene, was: Combatant, became: Combatant) -> None:
    now = scene.now(was)
    if was.name != became.name == now.name and fold(was.name) not in roster.taken_names(scene):
        _report(scene, now, f"is {was.name} again")
        scene.change(now, name=was.name)
    if was.learned != became.learned:
        scene.change(
            now,
            learned=tuple(
                [each for each in now.learned if each in was.learned or each not in became.learned]
            ),
        )
    # Whatever killed them is taken back, so their tracks decide again.
    if now.dead and was.status is not Status.DEAD and became.status is Status.DEAD:
        scene.change(now, dead=False)
    elif was.dead and not became.dead and now.tracks == was.tracks:
        scene.change(now, dead=True)


def _reverse_position(scene: Scene, was: Combatant, became: Combatant) -> None:
    old, new, now = was.seat, became.seat, scene.now(was)
    seat, height = now.seat, now.seat.position
    if (old.aboard, old.pilot) != (new.aboard, new.pilot):
        _cannot_give_back(scene, now, "who is aboard or at the helm")
    elif old.position != new.position:
        if height is not None and old.position is not None and new.position is not None:
            height = max(0, min(scene.rules.air.top, height + old.position - new.position))
        elif height == new.position and now.is_up and seat.aboard is None:
            height = old.position
        if height == seat.position:
            _cannot_give_back(scene, now, "Position")
        else:
            _report(scene, now, "is on the ground" if height is None else f"Position {height}")
            scene.change_seat(now, position=height, crashed=False)
            paid = scene.state.turn.paid
            scene.change_turn(paid={craft: each for craft, each in paid.items() if craft != now.id})


def _reverse_seat(scene: Scene, was: Combatant, became: Combatant) -> None:
    old, new, now = was.seat, became.seat, scene.now(was)
    _reverse_thrown(scene, now, old, new)
    if new.owes_action and not old.owes_action and now.seat.owes_action:
        _report(scene, now, "has their next action back")
        scene.change_seat(now, owes_action=False)
    if new.defended > old.defended and now.seat.defended >= new.defended:
        _report(scene, now, "one attack fewer defended")
        scene.change_seat(now, defended=now.seat.defended - new.defended + old.defended)
    for field, words in _IF_UNCHANGED_SINCE.items():
        if getattr(old, field) != getattr(new, field) == getattr(now.seat, field):
            scene.change_seat(now, **{field: getattr(old, field)})
            if words:
                _report(scene, now, words)
    for name, usage in new.used.items():
        earlier, latest = old.used.get(name, Usage()), scene.now(now).seat.used.get(name)
        if usage != earlier and latest:
            _report(scene, now, f"has a use of {name} back")
            restored = earlier if latest == usage else latest._replace(times=latest.times - 1)
            used = scene.now(now).seat.used | {name: restored}
            scene.change_seat(now, used={each: usage for each, usage in used.items() if usage.times})


def _reverse_thrown(scene: Scene, now: Combatant, old: Seat, new: Seat) -> None:
    for weapon in new.thrown[len(old.thrown) :]:
        if weapon in (thrown := list(scene.now(now).seat.thrown)):
            thrown.remove(weapon)
            _report(scene, now, f"has the {weapon} back")
            scene.change_seat(now, thrown=tuple(thrown))
