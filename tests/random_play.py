"""Plausible command lines, drawn at random for whatever state the campaign is in."""

from contextlib import suppress

from rules.refusal import Refusal

SHEETS = ["Guard", "Wyvern", '"Sky Armor"', "Dragon", '"Black Mage"', "Renegade", "Skiff", "Bomb"]
PARTY = ["add Setzer", "add Maelis", "add Oriel", "add Kael", "add Blackjack", "board 1,2,3,4 5 pilot"]
LINES = [
    *["next"] * 8,
    *["{a}: attack {b}"] * 4,
    *[
        "attack {b}",
        "{a},{c}: attack {b}",
        "{a}: attack {b} thrown edge",
        "{a}: climb",
        "next round",
        "delay",
    ],
    *["act {a}", "hurt {a} {n}", "hurt {a},{b} {n}s resisted", "heal {a} {n}", "revive {a}", "stabilise {a}"],
    *[
        "Maelis: cast Fire {b}",
        "Maelis: cast Protect {b}",
        "Maelis: cast Fireball {a},{b}",
        "Maelis: cast Cure {a}",
    ],
    *[
        "Oriel: summon Mogri",
        "Kael: key Spark",
        "Kael: key Ward",
        "Kael: strike Spark {b}",
        "Kael: drop Spark",
    ],
    *[
        "condition {a} poison",
        "condition {a} marked until={b}",
        "condition {a} haste by={b}",
        "clear {a} poison",
    ],
    *[
        "add {sheet}",
        "add {sheet} x3 group",
        "remove {a}",
        "flee {a}",
        "return *",
        "add party",
        "group {a},{b}",
        "load Eyrie",
    ],
    *["board {a} {b}", "board {a} {b} pilot", "unboard {a}", "takeoff {a}", "land {a}", "position {a} {n}"],
    *["init {a} {n} keep", "move {a} before {b}", "edge {a} reroll", "edge {a} first", "edge {a} pass"],
    *["amend dice=+2", "undo", "undo", "redo", "retract {entry}", "rewind {entry}", "wait 10m", "rest 8h"],
    *["start", "start air", "start air ambush=foes", "start air", "end", "fight Cellar", 'fight "Fight 1"'],
    *["say Onward", "roll party intuition+perception vs=2", "set {a} body+=1", "set {a} side=neutral"],
    *["{a}: assist", "{a},{c}: attack {b},{a}", "{a}: attack {b} melee dv=+2", "{a}: attack {b} defend=1"],
    *["{a}: use Aim", "{a}: use Grapple {b}", "{a}: use Escape", "{a}: use First Aid {b}", "group {a}"],
    *["Maelis: use Counterspell", "hurt {a} 1a", "hurt {a} {n}+2s", "heal {a} 1a", "init {a} +{n}"],
    *[
        "condition {a} regen",
        "condition {a} charm",
        "condition {a} reflect for=1m",
        "set {a} physical_max={n}",
    ],
    *["award {a} gil=500 xp={n}", "{a}: buy Dagger", "{a}: sell Dagger", "{a}: give {b} {n} gil", "loot"],
]
# These depend on more than the players can see, or roll dice of their own.
UNSEEN_LINES = [
    "auto",
    "auto",
    "hurt {a} 1d6",
    "roll 1d20",
    "restore",
    "delete fight Cellar",
    "rename fight Cellar Crypt",
]
# These need the content of tests/rules/kit.toml.
KIT_LINES = [
    *["set {a} abilities+=" + name for name in ("Spit,Gasp", "Barbs,Fury", "Blast", "Rise", "Regrow,Miasma")],
    *["set {a} items=Balm:2,Plume:1,Petard:2,Soot:1,Spirits:1,Rivets:1", "set {a} weapons=TestFangs,TestBow"],
    *["{a}: use " + name + " {b}" for name in ("Balm", "Plume", "Soot", "Spirits", "Rivets", "Spit")],
    *["{a}: use Petard {b},{c}", "{a}: use Gasp", "{a}: give {b} Balm", "{a}: buy Balm x2", "hide {a}"],
    *["new Tor system=dreadnought melee=3 flying=2 weapons=Spear abilities=Brace gil=9 xp=2 items.Balm=1"],
]
EVERY_LINE = [*LINES, *UNSEEN_LINES, *KIT_LINES]


def random_line(table, random, lines=LINES):
    numbers = [who.seat.number for who in table.state.present.values()] or [1]
    blanks = {name: random.choice(numbers) for name in "abc"}
    entry = max(1, table.history.head - random.randrange(8))
    return random.choice(lines).format(
        **blanks, n=random.randrange(1, 11), sheet=random.choice(SHEETS), entry=entry
    )


def play_randomly(table, random, count, lines=LINES):
    """Yield after each line. Refused ones are passed over."""
    table.history.batching = True
    for _ in range(count):
        line = random_line(table, random, lines)
        with suppress(Refusal):
            table.session.play(line)
        yield line
