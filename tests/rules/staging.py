"""Ways to set a scene, and to read it back."""


def line_up(table, start="start", **scores):
    """Pin these scores, making an average sheet for each new name, and start the fight."""
    for name, score in scores.items():
        if all(who.name != name for who in table.state.present.values()):
            table(f"new {name}")
        table(f"init {name} {score} keep")
    return table(start)


def turns(table, count):
    """The actor now, and after each of the next turns."""
    return [table.actor, *(table("next").actor for _ in range(count - 1))]


def rounds(table, count):
    return table(*["next round"] * count)


def shown(table, name, field):
    return table.json["combatants"][name][field]


def tracks(table, name):
    return table[name].physical, table[name].stun


def retract_last(table, *later):
    """Play later lines, then retract the entry that came before them."""
    entry = table.history.head
    return table(*later, f"retract {entry}")
