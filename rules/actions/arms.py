"""The weapons within someone's reach, and what they do in those hands."""

from dataclasses import dataclass
from functools import lru_cache

from rules.actions.action import Action, Plan
from rules.dice.pool import Part, Parts, modifier
from rules.games import armor, parts
from rules.games.parts import remembered
from rules.games.stats import Stats
from rules.naming import pick
from rules.record import Origin
from rules.refusal import Refusal
from rules.scene.scene import Scene
from rules.sheets import formula
from rules.sheets.items import Mount, Use, Weapon
from rules.sheets.values import Attribute, Damage
from rules.state.combatant import Combatant
from rules.state.events import Kind
from rules.state.ladder import craft_of
from rules.state.state import State

BARE_HANDS = "Bare Hands"


@lru_cache(maxsize=16)
def _bare_hands(damage: str) -> Weapon:
    return Weapon(name=BARE_HANDS, origin=Origin.BASE, damage=damage, mount=Mount.NATURAL)


@remembered
def _at_hand(stats: Stats, craft: Stats | None) -> tuple[Weapon, ...]:
    weapons = stats.weapons + (craft.weapons if craft else ())
    return weapons if stats.sheet.is_craft else (*weapons, _bare_hands(stats.game.bare_hands(stats.rules)))


def at_hand(state: State, who: Combatant) -> tuple[Weapon, ...]:
    """Their own weapons, then their craft's unless it is a wreck, then bare hands."""
    craft = craft_of(state, who)
    return _at_hand(who.stats, craft.stats if craft and craft.is_up else None)


def holder(state: State, who: Combatant, weapon: Weapon) -> Combatant:
    """Whose weapon it is: theirs, or their craft's."""
    craft = craft_of(state, who)
    return craft if craft and any(each is weapon for each in craft.held_weapons) else who


def unfired(state: State, who: Combatant, weapon: Weapon) -> int:
    """How many like it are at hand. A mounted weapon fires once a pass, whoever mans it."""
    count = [each.name for each in at_hand(state, who)].count(weapon.name)
    if weapon.mount is Mount.MOUNTED:
        count -= state.turn.fired.get(holder(state, who, weapon).id, ()).count(weapon.name)
    return count


def choose(scene: Scene, who: Combatant, name: str | None) -> Weapon:
    weapons = at_hand(scene.state, who)
    if not weapons:
        raise Refusal(f"{who.name} is unarmed")
    for weapon in weapons:
        if name in (None, weapon.name):
            return weapon
    known = {weapon.name: weapon for weapon in reversed([*weapons, *who.sheet.arms])}
    try:
        weapon = known[pick("weapon", name or "", reversed(known))]
    except Refusal:
        if not scene.library.listing(Weapon, name or ""):
            raise
        weapon = scene.library.get(Weapon, name or "")
        scene.forbid(f"{who.name} does not carry a {weapon.name}")
        return weapon
    if weapon not in weapons:
        scene.forbid(f"{who.name} has thrown the {weapon.name}; recover picks it up")
    return weapon


def need_shield(who: Combatant) -> None:
    if armor.shield(who.stats) is None:
        raise Refusal(f"{who.name} has no shield up, so shield_arm changes nothing")


@remembered
def damage_in(stats: Stats, written: str) -> Damage:
    """A formula's value in these hands."""
    values = {letter: stats.ratings[attribute] for letter, attribute in formula.ATTRIBUTE_LETTERS.items()}
    damage = formula.parse(written)
    return Damage(damage.value(values | {"curhp": stats.empty_boxes}), damage.type)


@remembered
def weapon_damage(stats: Stats, weapon: Weapon, thrown: bool, target: Stats) -> Damage:
    amount, kind = damage_in(stats, weapon.damage)
    amount = max(weapon.least_damage, amount) + stats.damage_bonus
    amount += max((bonus for trait, bonus in weapon.bane.items() if target.sheet.has_trait(trait)), default=0)
    return Damage(max(0, amount + (weapon.thrown_damage if thrown else 0)), kind)


@remembered
def weapon_dice(stats: Stats, weapon: Weapon, thrown: bool, shield_arm: bool) -> Parts:
    """The attack pool, before wounds and anything that depends on the target."""
    if stats.sheet.attack is not None:
        dice: Parts = (Part("attack", stats.sheet.attack),)
    else:
        dice = parts.attribute(stats, Attribute.AGILITY) + stats.game.weapon_skill(stats, weapon, thrown)
    dice += modifier(weapon.name, weapon.attack_dice)
    if weapon.use is Use.THROWN and not thrown:
        dice += modifier("made for throwing", stats.rules.weapons.thrown_in_melee_dice)
    melee = weapon.in_melee and not thrown
    return dice + armor.too_weak(stats) + armor.attack_modifiers(stats, melee, shield_arm)


@dataclass(frozen=True)
class Recover(Action):
    """Pick up a thrown weapon, or all of them."""

    weapon: str | None = None

    def plan(self, scene: Scene, who: Combatant) -> Plan:
        if not who.seat.thrown:
            raise Refusal(f"{who.name} has thrown nothing")
        picked = [pick("thrown weapon", self.weapon, who.seat.thrown)] if self.weapon else who.seat.thrown

        def resolve() -> None:
            thrown = list(who.seat.thrown)
            for weapon in picked:
                thrown.remove(weapon)
                scene.tell(Kind.RECOVERED, who, what=weapon)
            scene.change_seat(who, thrown=tuple(thrown))

        return Plan(resolve)


@dataclass(frozen=True)
class Wield(Action):
    """The first weapon on a sheet is the one in hand: it attacks by default, parries and gives reach."""

    weapon: str

    def plan(self, scene: Scene, who: Combatant) -> Plan:
        name = pick("weapon", self.weapon, (weapon.name for weapon in who.sheet.weapons))

        def resolve() -> None:
            weapons = sorted(who.sheet.weapons, key=lambda weapon: weapon.name != name)
            scene.change(who, sheet=who.sheet.but(weapons=weapons))
            scene.tell(Kind.WIELDED, who, what=name)

        return Plan(resolve)
