"""What a fight remembers of who has been secret. It runs for everyone whom a command changes."""

from rules.scene.scene import Scene


def keep(scene: Scene, who_id: int) -> None:
    who, secrets = scene.state.present[who_id], scene.state.fight.secrets
    if who.hidden and who.id not in secrets:
        scene.change_fight(secrets=secrets | {who.id})
