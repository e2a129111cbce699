"""Summoning an esper, and its services."""

from collections import defaultdict
from collections.abc import Iterator

from rules.actions import drain
from rules.dice import odds
from rules.dice.pool import Part, Pool, RollName
from rules.games import parts
from rules.naming import fold
from rules.refusal import Refusal
from rules.roster import roster
from rules.scene import budget as actions
from rules.scene.forecast import Figure, Measure, foresee
from rules.scene.rolling import roll, spread
from rules.scene.scene import Scene
from rules.sheets.sheet import Sheet, Tradition
from rules.sheets.values import Attribute, Damage
from rules.state.combatant import Combatant
from rules.state.events import Kind, Role


def summoning_dice(who: Combatant) -> parts.Parts:
    return parts.attribute(who, Attribute.MAGIC) + parts.skill(who, "summoning") + parts.hindrances(who)


def summon(scene: Scene, summoner: Combatant, esper: Sheet, spend: int) -> None:
    drain.need_voice(scene, summoner)
    magic, bought = scene.rules.magic, summoner.purchased.get(esper.name, 0)
    if not bought:
        scene.forbid(f"{summoner.name} has no purchased service with {esper.name}")
    if spend > bought:
        raise Refusal(f"{summoner.name} has {bought} purchased with {esper.name}, and cannot spend {spend}")
    for other in scene.state.present.values():
        if other.summoner == summoner.id and fold(other.sheet.name) == fold(esper.name):
            scene.forbid(f"{other.name} is already here")
    force, esper_id = esper.level * magic.esper_force_per_level, scene.new_id()
    scene.roles[esper_id] = Role(esper.name, summoner.side, summoner.hidden)
    hits = Pool(RollName.HITS, summoner.id, summoning_dice(summoner))
    opposing = Pool(RollName.DEFEND, esper_id, (Part("Force", force),))
    resist = drain.drain_pool(summoner, Tradition.SUMMON)

    def drain_value(esper_hits: int) -> Damage:
        value = max(magic.least_summoning_drain, magic.summoning_drain_per_hit * esper_hits)
        return Damage(value, drain.drain_type(summoner, force))

    def figures() -> Iterator[Figure]:
        against = spread(scene, opposing)
        nets = odds.net_hits(spread(scene, hits), against)
        yield Figure(Measure.SUCCESS, odds.at_least(nets, 1 - spend))
        yield Figure(Measure.SERVICES, odds.mean(nets) + spend)
        drains: defaultdict[Damage, float] = defaultdict(float)
        for esper_hits, chance in enumerate(against):
            drains[drain_value(esper_hits)] += chance
        yield from drain.figures(scene, summoner, resist, drains)

    foresee(scene, [hits, opposing, resist], figures)
    scored, against = roll(scene, hits).result, roll(scene, opposing).result
    if services := max(0, scored - against) + spend:
        if spend:
            scene.change(summoner, purchased=summoner.purchased | {esper.name: bought - spend})
        taken = fold(esper.name) in roster.taken_names(scene)
        name = roster.copy_names(scene, esper.name, 1)[0] if taken else esper.name
        servant = roster.create(scene, esper.but(side=summoner.side), name, esper_id)
        servant = roster.seat(
            scene, servant.but(summoner=summoner.id, services=services, hidden=summoner.hidden)
        )
        if summoner.seat.aboard is not None and not esper.can_fly:
            scene.change_seat(servant, aboard=summoner.seat.aboard)
        scene.tell(Kind.SUMMONED, summoner, servant, amount=scored, against=against)
        scene.tell(Kind.SERVICES, servant, amount=services)
    else:
        scene.tell(Kind.NO_ANSWER, summoner, what=esper.name, amount=scored, against=against)
    drain.suffer(scene, summoner, resist, drain_value(against))
    actions.take(scene, summoner, actions.Action.COMPLEX)


def charge(scene: Scene, esper: Combatant, services: int) -> None:
    if esper.summoner is None:
        raise Refusal(f"{esper.name} was not summoned")
    left = max(0, esper.services - services)
    scene.tell(Kind.SERVICES, esper, amount=left)
    scene.change(esper, services=left)


def _summoned(scene: Scene) -> list[Combatant]:
    return [who for who in scene.state.present.values() if who.summoner is not None]


def _depart(scene: Scene, esper: Combatant) -> None:
    scene.tell(Kind.DEPARTED, esper)
    roster.dismiss(scene, esper)


def round_ends(scene: Scene) -> None:
    """A round in which it had a turn, or acted, costs a service."""
    for esper in _summoned(scene):
        if esper.id in scene.state.turn.served and esper.services:
            charge(scene, esper, 1)
        if not scene.now(esper).services:
            _depart(scene, esper)


def dismiss_untied(scene: Scene) -> None:
    for esper in _summoned(scene):
        summoner = scene.state.here(esper.summoner)
        if summoner is None or not summoner.is_up:
            _depart(scene, esper)
