"""A change of house rules applies from the next command on, and never to history."""

from rules.scene.scene import Scene
from rules.state.events import Kind


def adopt(scene: Scene) -> None:
    """Take up the library's rules. While one of its files is unreadable, the campaign's own stand."""
    state, rules = scene.state, scene.library.rules
    if scene.library.rules_in_doubt or rules.fingerprint == state.rules.fingerprint:
        return
    scene.tell(Kind.RULES_CHANGED)
    scene.state = state._replace(rules=rules)
    for who in (*state.present.values(), *state.absent.values()):
        scene.change(who, rules=rules)
