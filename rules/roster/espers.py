"""A summoned esper: what it owes, and when it leaves."""

from rules.refusal import Refusal
from rules.roster import roster
from rules.scene.scene import Scene
from rules.state.combatant import Combatant
from rules.state.events import Kind


def charge(scene: Scene, esper: Combatant, services: int) -> None:
    if esper.summoner is None:
        raise Refusal(f"{esper.name} was not summoned")
    if services > esper.services:
        scene.forbid(f"{esper.name} owes {esper.services}, and cannot be charged {services}")
    left = max(0, esper.services - services)
    scene.tell(Kind.SERVICES, esper, amount=left)
    scene.change(esper, services=left)
    if not left and not scene.state.turn.round:
        _depart(scene, esper)


def serve(scene: Scene, who: Combatant) -> None:
    """Outside a fight, each thing that an esper does costs a service."""
    if who.summoner is not None and not scene.state.turn.round and who.id in scene.state.present:
        charge(scene, scene.now(who), min(1, who.services))


def dismiss_all(scene: Scene) -> None:
    for esper in _summoned(scene):
        _depart(scene, esper)
    for esper in list(scene.state.absent.values()):
        if esper.summoner is not None and not scene.state.is_frozen(esper):
            scene.discard(esper)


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
