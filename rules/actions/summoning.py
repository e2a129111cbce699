"""Summoning an esper."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.actions import drain
from rules.actions.action import Action, Plan
from rules.dice import odds
from rules.dice.pool import Part, Pool, RollName
from rules.games import parts
from rules.games.ffrps import FFRPS
from rules.naming import fold
from rules.refusal import Refusal
from rules.roster import flight, roster
from rules.scene.forecast import Figure, Measure
from rules.scene.rolling import roll, spread
from rules.scene.scene import Scene
from rules.sheets.items import Takes
from rules.sheets.sheet import Sheet, Tradition
from rules.sheets.values import Attribute, Damage
from rules.state.combatant import Combatant, Status
from rules.state.events import Kind, Role

_ROLLS = (RollName.HITS, RollName.DEFEND, RollName.DRAIN, RollName.INITIATIVE)


def summoning_pool(who: Combatant, slot: int | None = None) -> Pool:
    dice = parts.attribute(who.stats, Attribute.MAGIC) + FFRPS.skill(who.stats, "summoning")
    return FFRPS.test(RollName.HITS, who.roller(slot), dice)


@dataclass(frozen=True)
class Summon(Action):
    esper: str
    spend: int = 0

    def plan(self, scene: Scene, who: Combatant) -> Plan:
        esper, magic = scene.library.get(Sheet, self.esper), scene.rules.magic
        self._check(scene, who, esper)
        force, esper_id = esper.level * magic.esper_force_per_level, scene.state.world.last_id + 1
        hits = summoning_pool(who, scene.slot)
        opposing = Pool(RollName.DEFEND, esper_id, (Part("Force", force),))
        resist = drain.drain_pool(who, Tradition.SUMMON)

        def drain_value(esper_hits: int) -> Damage:
            value = max(magic.least_summoning_drain, magic.summoning_drain_per_hit * esper_hits)
            return Damage(value, drain.drain_type(who, force))

        def figures() -> Iterator[Figure]:
            against = spread(scene, opposing)
            nets = odds.net_hits(spread(scene, hits), against)
            yield Figure(Measure.SUCCESS, odds.at_least(nets, 1 - self.spend))
            yield Figure(Measure.SERVICES, odds.mean(nets) + self.spend, detail=esper.name)
            drains = tuple((drain_value(each), chance) for each, chance in enumerate(against))
            yield drain.figure(scene, who, resist, drains)

        def resolve() -> None:
            scene.roles[scene.new_id()] = Role(esper.name, who.side, who.hidden)
            scored, against = roll(scene, hits).hits, roll(scene, opposing).hits
            if services := max(0, scored - against) + self.spend:
                servant = self._arrive(scene, who, esper, esper_id, services)
                scene.tell(Kind.SUMMONED, who, servant, amount=scored, against=against)
                scene.tell(Kind.SERVICES, servant, amount=services)
            else:
                scene.tell(Kind.NO_ANSWER, who, what=esper.name, amount=scored, against=against)
            drain.suffer(scene, who, resist, drain_value(against))

        return Plan(
            resolve, who, Takes.COMPLEX, lambda: [hits, opposing, resist], figures, _ROLLS, overt=True
        )

    def _check(self, scene: Scene, who: Combatant, esper: Sheet) -> None:
        drain.need_voice(scene, who)
        bought = who.purchased.get(esper.name, 0)
        if not bought:
            scene.forbid(f"{who.name} has no purchased service with {esper.name}")
        if self.spend > bought:
            raise Refusal(
                f"{who.name} has {bought} purchased with {esper.name}, and cannot spend {self.spend}"
            )
        for other in scene.state.present.values():
            if (
                other.summoner == who.id
                and other.sheet.name == esper.name
                and other.status is not Status.DEAD
            ):
                scene.forbid(f"{other.name} is already here")

    def _arrive(self, scene: Scene, who: Combatant, esper: Sheet, esper_id: int, services: int) -> Combatant:
        if self.spend:
            scene.change(who, purchased=who.purchased | {esper.name: who.purchased[esper.name] - self.spend})
        taken = fold(esper.name) in roster.taken_names(scene)
        name = roster.copy_names(scene, esper.name, 1)[0] if taken else esper.name
        servant = roster.create(scene, flight.on_side(esper, who.side), name, esper_id)
        servant = roster.seat(scene, servant.but(summoner=who.id, services=services, hidden=who.hidden))
        if who.seat.aboard is not None and not esper.can_fly:
            scene.change_seat(servant, aboard=who.seat.aboard)
        return servant
