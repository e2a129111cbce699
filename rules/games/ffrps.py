"""FFRPS: pools of six-sided dice, and damage in boxes."""

from rules.dice.pool import Part, Parts, Pool, RollName, modifier, total
from rules.games import armor, parts
from rules.games.game import Aim, Blow, Defender, Force, Game, Health, Roller, Tracks, boxes
from rules.games.parts import remembered
from rules.games.stats import Stats
from rules.sheets.house import Rules
from rules.sheets.items import ArmorRating, Penetration, Weapon
from rules.sheets.values import Attribute, Damage, DamageType, Status

_NEVER = 10**9


class Boxes(Health):
    """A Physical track and a Stun track. Stun overflows into Physical, and Physical into dying."""

    labels = ("Physical", "Stun")

    def sizes(self, stats: Stats) -> tuple[int, int]:
        chart, sheet = stats.rules.damage, stats.sheet
        return (
            sheet.physical_max or chart.physical_track + stats.ratings[Attribute.BODY],
            sheet.stun_max or chart.stun_track + stats.ratings[Attribute.WILLPOWER],
        )

    def status(self, stats: Stats, physical: int, stun: int) -> Status:
        overflow = physical - stats.physical_max
        if overflow > 0:
            return Status.DEAD if overflow > stats.ratings[Attribute.BODY] else Status.DYING
        return Status.DOWN if overflow == 0 or stun >= stats.stun_max else Status.UP

    def wound_step(self, stats: Stats) -> int | None:
        return stats.sheet.wound_step or stats.rules.damage.wound_step.get(stats.sheet.pain_tolerance)

    def wound_penalty(self, stats: Stats, physical: int, stun: int) -> int:
        step = self.wound_step(stats) or stats.physical_max
        return min(physical, stats.physical_max) // step + stun // step

    def room(self, stats: Stats, physical: int, stun: int) -> tuple[int, int]:
        return stats.physical_max - physical, stats.stun_max - stun

    def in_own_units(self, rules: Rules, damage: Damage) -> Damage:
        if not damage.type.in_levels:
            return damage
        return Damage(boxes(rules, damage), DamageType.STUN if damage.type.stuns else DamageType.PHYSICAL)

    def marked(self, stats: Stats, tracks: Tracks, damage: Damage) -> Tracks:
        if not damage.type.stuns:
            return Tracks(tracks.physical + damage.amount, tracks.stun)
        stun = min(damage.amount, max(0, stats.stun_max - tracks.stun))
        return Tracks(tracks.physical + damage.amount - stun, tracks.stun + stun)


class Hull(Boxes):
    """A craft has one track, and ignores Stun."""

    labels = ("Hull", "Stun")

    def sizes(self, stats: Stats) -> tuple[int, int]:
        return stats.sheet.physical_max or stats.rules.damage.craft_track + stats.ratings[Attribute.BODY], 0

    def status(self, stats: Stats, physical: int, stun: int) -> Status:
        return Status.DOWN if physical >= stats.physical_max else Status.UP

    def room(self, stats: Stats, physical: int, stun: int) -> tuple[int, int]:
        return stats.physical_max - physical, _NEVER

    def in_own_units(self, rules: Rules, damage: Damage) -> Damage:
        return Damage(0, DamageType.STUN) if damage.type.stuns else super().in_own_units(rules, damage)

    def marked(self, stats: Stats, tracks: Tracks, damage: Damage) -> Tracks:
        return Tracks(min(tracks.physical + damage.amount, stats.physical_max), tracks.stun)


class Ffrps(Game):
    has_edge = True
    offers_dodge = False
    attack_rolls = (RollName.HITS, RollName.DEFEND, RollName.RESIST)

    def skill(self, stats: Stats, name: str) -> Parts:
        if rating := stats.skill(name):
            return (Part(name, rating),)
        return modifier(f"no {name}", stats.rules.weapons.unskilled_dice)

    def test(self, name: RollName, roller: Roller, dice: Parts, threshold: int | None = None) -> Pool:
        dice += parts.hindrances(roller.stats)
        return Pool(name, roller.id, dice, threshold=threshold, slot=roller.slot)

    def initiative(self, roller: Roller, maneuver: int) -> tuple[int, Pool]:
        dice = _quickness(roller.stats)
        return total(dice), Pool(RollName.INITIATIVE, roller.id, dice + modifier("Maneuver", maneuver))

    def weapon_skill(self, stats: Stats, weapon: Weapon, thrown: bool) -> Parts:
        return self.skill(stats, "throwing" if thrown else weapon.skill)

    def bare_hands(self, rules: Rules) -> str:
        return rules.weapons.bare_hands

    def attack(self, roller: Roller, dice: Parts, aim: Aim) -> Pool:
        if aim.melee and aim.reach is not None:
            dice += modifier("reach", aim.reach - _reach(aim.target))
        elif aim.range:
            band = roller.stats.rules.ranges[aim.range]
            dice += modifier(f"{aim.range} range", band.air_dice if aim.flying else band.ground_dice)
        return self.test(RollName.HITS, roller, dice)

    def defence(self, defender: Defender, melee: bool) -> Pool:
        roller, craft, defended, full_defence = defender
        return self.test(
            RollName.DEFEND, roller, _defence(roller.stats, craft, melee, defended, full_defence)
        )

    def blow(self, attacker: Roller, target: Roller, force: Force) -> Blow:
        return _resisted(target, force, RollName.RESIST)

    def hazard(self, target: Roller, force: Force, name: RollName = RollName.RESIST) -> Blow:
        return _resisted(
            target, force._replace(damage=BOXES.in_own_units(target.stats.rules, force.damage)), name
        )

    def recovery(self, roller: Roller, stun: bool) -> Pool:
        second = Attribute.WILLPOWER if stun else Attribute.BODY
        dice = parts.attribute(roller.stats, Attribute.BODY) + parts.attribute(roller.stats, second)
        return Pool(RollName.MEND, roller.id, dice)


def _quickness(stats: Stats) -> Parts:
    return parts.attribute(stats, Attribute.REACTION) + parts.attribute(stats, Attribute.INTUITION)


def _reach(stats: Stats) -> int:
    weapon = stats.in_hand
    return weapon.reach if weapon and weapon.in_melee else 0


def _shield_dice(stats: Stats) -> Parts:
    return modifier("shield", stats.skill("shields") // 2) if armor.shield(stats) else ()


def _best_guard(stats: Stats) -> Parts:
    guards = [FFRPS.skill(stats, "dodge") + _shield_dice(stats)]
    if block := stats.skill("unarmed"):
        guards.append((Part("block", block),))
    if (weapon := stats.in_hand) and weapon.in_melee:
        rating = stats.skill(weapon.skill)
        parry = (Part("parry", rating),) if rating else FFRPS.skill(stats, weapon.skill)
        guards.append(parry + modifier(weapon.name, weapon.parry))
    return max(guards, key=total)


def _defence(stats: Stats, craft: Stats | None, melee: bool, defended: int, full_defence: bool) -> Parts:
    dice = parts.attribute(stats, Attribute.REACTION)
    if craft:
        dice += parts.piloting(craft, craft is stats)
    elif stats.sheet.defence is not None:
        dice = (Part("defence", stats.sheet.defence),)
    elif melee:
        dice += _best_guard(stats)
    if full_defence:
        dice += modifier("full defence", stats.skill("dodge"))
        dice += tuple(part for part in _shield_dice(stats) if part not in dice)
    dice += parts.harder_to_hit(stats, melee)
    if craft and craft is not stats:
        dice += parts.harder_to_hit(craft, melee)
    dice += modifier("attacks defended", defended * stats.rules.weapons.repeated_defence_dice)
    return dice + armor.too_weak(stats)


@remembered
def resistance(stats: Stats, meets: ArmorRating, ap: Penetration, element: str | None) -> tuple[Parts, int]:
    """The dice that resist damage, and the armour among them. Wounds do not reduce them."""
    attribute, halved = Attribute.BODY, ap == "half"
    if chart := stats.rules.elements.get(element or ""):
        attribute, meets, halved = chart.attribute, chart.armor, halved or chart.halved
    worn, label = armor.rating(stats, meets), meets.capitalize()
    if halved:
        worn, label = worn // 2, f"{label}/2"
    pierced = max(0, worn + ap) if isinstance(ap, int) and worn else worn
    dice = parts.attribute(stats, attribute) + modifier(label, worn) + modifier("AP", pierced - worn)
    return dice + armor.element_dice(stats, element), pierced


def _resisted(target: Roller, force: Force, name: RollName) -> Blow:
    damage, meets, ap, element, burst = force
    dice, worn = resistance(target.stats, meets, ap, element)
    if more := armor.vulnerability(target.stats, element):
        damage = Damage(max(0, damage.amount + more), damage.type)
    return Blow(damage, Pool(name, target.id, dice, slot=target.slot), worn, burst)


BOXES, HULL, FFRPS = Boxes(), Hull(), Ffrps()
