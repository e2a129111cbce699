"""The effect of every shipped item and ability. Each value here was worked out from the rules."""

import pytest

from content import loader
from rules.sheets.items import Ability, BagItem

LIBRARY = loader.load()[0]
ONE, MANY = ("Foe",), ("Foe", "Other")

# Damage and condition, for a user of Strength 4 with one net hit where there is a roll. The target resists
# nothing, and is vulnerable to the element named, which adds 2.
ATTACKS = {
    "Shuriken": (ONE, None, "7p", None),
    "Grenade": (MANY, None, "7p", None),
    "Bomb Fragment": (ONE, "fire", "10p", None),
    "Arctic Wind": (ONE, "ice", "10p", None),
    "Storm Marble": (ONE, "electric", "10p", None),
    "Holy Water": (ONE, "holy", "10p", None),
    "Dream Powder": (ONE, None, "0p", "sleep"),
    "Spider Silk": (ONE, None, "0p", "slow"),
    "Choco Kick": (ONE, "wind", "9p", "prone"),
    "Fairy Lights": (MANY, "holy", "7p", "dazzled"),
    "Judgment Bolt": (MANY, "electric", "9p", None),
    "Hellfire": (MANY, "fire", "8p", "burning"),
    "Frozen Kiss": (ONE, None, "0p", "charm"),
    "Radiant Horn": (ONE, "holy", "12p", None),
    "Howling Moon": (MANY, "dark", "10p", "shaken"),
    "Thunder Charge": (ONE, "electric", "14p", "slow"),
    "Demon Eye": (ONE, None, "0p", "petrify"),
    "Gaia's Wrath": (MANY, "earth", "11p", "prone"),
    "Chaos Wave": (MANY, None, "11p", None),
    "Event Horizon": (MANY, None, "11s", "slow"),
    "Tidal Wave": (MANY, "water", "13p", None),
    "Tri-Disaster": (MANY, "ice", "12p", "burning"),
    "Divine Judgment": (MANY, "holy", "16p", None),
    "Giga Flare": (MANY, None, "14p", None),
    "Shock Wave": (ONE, None, "7p", None),
    "Leg Sweep": (ONE, None, "5s", "prone"),
    "Pinning Shot": (ONE, None, "5p", "slow"),
    "Dirty Trick": (ONE, None, "0p", "blind"),
    "Thousand Needles": (ONE, None, "8p", None),
    "Bad Breath": (MANY, None, "0p", "befouled"),
    "Entice": (ONE, None, "0p", "charm"),
    "Cleave": (MANY, None, "8p", None),
    "Tek Laser": (ONE, "electric", "12p", None),
    "Grave Chill": (MANY, "dark", "7p", "shaken"),
    "Dive": (ONE, None, "8p", None),
    "Wing Buffet": (MANY, "wind", "8s", None),
    "Screech": (ONE, None, "0p", "silence"),
    "Dread Gaze": (ONE, None, "0p", "doomed"),
    "Inferno": (MANY, "fire", "9p", None),
    "Grapeshot": (MANY, None, "5p", None),
    "Wave Cannon": (ONE, None, "14p", None),
    "Ash Storm": (MANY, "fire", "9p", None),
    "Tail Lash": (MANY, None, "4s", "prone"),
    "Grapple": (ONE, None, "0p", "held"),
    "Strangle": (ONE, None, "0p", "strangled"),
}
PHASES = {"Wing Buffet": "enraged", "Tail Lash": "enraged", "Ash Storm": "overcharged"}

# What is left of 15 Physical and 15 Stun, for the user and for an ally, when no target is named.
HEALING = {
    "Potion": ((9, 15), (15, 15)),
    "Hi-Potion": ((3, 15), (15, 15)),
    "Mega-Potion": ((7, 15), (7, 15)),
    "Elixir": ((0, 0), (15, 15)),
    "Ether": ((15, 9), (15, 15)),
    "Hi-Ether": ((15, 3), (15, 15)),
    "Moogle Dance": ((11, 15), (11, 15)),
    "Prayer": ((12, 15), (12, 15)),
    "Second Breath": ((15, 9), (15, 15)),
    "Field Dressing": ((9, 15), (15, 15)),
}

# The condition, and whether an ally gets it too.
BOONS = {
    "Hermes Sandals": ("haste", False),
    "Light Curtain": ("protect", False),
    "Smoke Bomb": ("cover", True),
    "Life Guard": ("regen", True),
    "Ruby Light": ("reflect", True),
    "Ghost Veil": ("vanish", True),
    "Earthen Wall": ("adamant", True),
    "Tailwind": ("haste", True),
    "Loaded Dice": ("favoured", False),
    "Rally": ("inspired", True),
    "Howl": ("inspired", True),
    "Aim": ("aiming", False),
    "Charge": ("charging", False),
    "Called Shot": ("called shot", False),
    "Counterspell": ("countered", True),
    "Full Defence": ("full defence", False),
}

AILMENTS = "poison befouled blind silence sleep slow confuse charm berserk toad mini petrify burning bleeding"
CURES = {
    "Antidote": "poison befouled",
    "Eye Drops": "blind",
    "Echo Herbs": "silence",
    "Smelling Salts": "sleep confuse charm berserk",
    "Maiden's Kiss": "toad mini",
    "Gold Needle": "petrify",
    "Remedy": AILMENTS.removesuffix(" bleeding"),
    "Bandage": "bleeding",
}

# Commands, and then fields of those on the stage. A track has 19 boxes, and the dead are 4 past it.
SCENES = {
    "Phoenix Down": ("hurt Ally 30p ; use THING Ally", {"Ally.status": "up", "Ally.physical": 13}),
    "Rebirth Flame": ("hurt Ally 30p ; use THING", {"Ally.status": "up", "Ally.physical": 8}),
    "Energy Cell": (
        "new Adept system=dreadnought energy=30 ; set Adept energy=5 ; use THING Adept",
        {"Adept.energy": 17},
    ),
    "Lucky Coin": ("User: roll 1 edge hits=0 ; use THING", {"User.edge_spent": 0}),
    "Repair Kit": ("add Skiff ; hurt Skiff 20p ; use THING Skiff", {"Skiff.physical": 14}),
    "Hull Plating": ("add Skiff ; hurt Skiff 20p ; use THING Skiff", {"Skiff.physical": 6}),
    "Repair": ("add Skiff ; hurt Skiff 20p ; use THING Skiff hits=3", {"Skiff.physical": 17}),
    "First Aid": ("hurt Ally 9p ; use THING Ally hits=3", {"Ally.physical": 6, "Ally.borne": ["treated"]}),
    "Stabilise": ("hurt Ally 20p ; use THING Ally hits=1", {"Ally.stable": True}),
    "Escape": ("condition User held ; use THING hits=2", {"User.borne": []}),
    "Sudden Jaws": ("start", {"Foe.borne": ["shaken"], "Ally.borne": []}),
    "Stone Skin": ("start", {"User.borne": ["adamant"]}),
    "Regrowth": ("hurt User 5p ; start ; next round", {"User.physical": 3}),
    "Self-Repair": (
        "add Skiff ; set Skiff abilities+=THING ; hurt Skiff 5p ; start ; next round",
        {"Skiff.physical": 3},
    ),
    "Steam Blast": (
        "start ; next round ; condition User overcharged ; next round resist=0,0",
        {"Foe.stun": 3, "Ally.stun": 0},
    ),
    "Swell": (
        "Foe: attack User hits=1 defend=0 resist=3 ; Foe: attack User hits=1 defend=0 resist=3 ; "
        "User: attack Foe hits=1 defend=0 resist=0",
        {"Foe.stun": 5},
    ),
    "Karma": ("set Foe body=0 willpower=0 ; Foe: attack User hits=1 defend=0", {"Foe.physical": 5}),
    "Backlash": ("set Foe body=0 willpower=0 ; Foe: attack User hits=1 defend=0", {"Foe.physical": 6}),
    "Static": ("set Foe body=0 willpower=0 ; Foe: attack User hits=1 defend=0", {"Foe.stun": 4}),
    "Fury": ("hurt User 10p", {"User.borne": ["enraged"]}),
    "Overdrive": ("hurt User 10p", {"User.borne": ["overcharged"]}),
    "Dark Mirror": ("hurt User 10p", {"User.borne": ["reflect"]}),
    "Self-Destruct": ("hurt User 19p resist=0,0", {"Foe.physical": 3, "Ally.physical": 0}),
    "Last Meteor": ("hurt User 19p resist=0,0,0", {"Foe.physical": 8, "Ally.physical": 8}),
    "Reassemble": ("hurt User 30p", {"User.status": "up", "User.physical": 15}),
}
AMMUNITION = {"Quarrel": ("Arbalest", 8), "Shot": ("Blunderbuss", 7), "Missile": ("Missile Rack", 11)}
TROPHIES = {"Pelt": 30, "Magitek Core": 200, "Dragon Scale": 750}
WEAPONS = {"Stinger": "poison", "Stone Beak": "petrify", "Rending Fangs": "bleeding"}


@pytest.fixture
def holding(table):
    def stage(name):
        table("new User side=party strength=4 magic=3 logic=5 counterspell=2")
        table("new Ally side=party", "new Foe", "new Other")
        if LIBRARY.listing(BagItem, name):
            table(f'give User "{name}"')
        elif not LIBRARY.get(Ability, name).maneuver:
            table(f'set User abilities+="{name}"')
        return table

    return stage


def test_nothing_shipped_is_left_out():
    tested = [*ATTACKS, *HEALING, *BOONS, *CURES, *SCENES, *AMMUNITION, *TROPHIES]
    assert sorted(tested) == sorted([*LIBRARY.names(BagItem), *LIBRARY.names(Ability)])


@pytest.mark.parametrize("name", ATTACKS)
def test_attacks(holding, name):
    targets, element, damage, condition = ATTACKS[name]
    table, thing = holding(name), LIBRARY.get(BagItem if LIBRARY.listing(BagItem, name) else Ability, name)
    if element:
        table(f"set foes vulnerable={element}")
    if name in PHASES:
        table.refuses(f'User: use "{name}" Foe', PHASES[name])
        table(f"condition User {PHASES[name]} damage_bonus=0")
    if targets is ONE:
        table.refuses(f'User: use "{name}" Foe,Other', "one target")
    line = f'User: use "{name}" {",".join(targets)}'
    if thing.pool:
        line += " hits=2 defend=" + ",".join("1" for _ in targets)
    if thing.damage:
        line += " resist=" + ",".join("0" for _ in targets)
    table(line)
    amount = int(damage[:-1])
    for each in targets:
        assert (table[each].physical, table[each].stun) == ((amount, 0) if damage[-1] == "p" else (0, amount))
        assert table.conditions(each) == ([condition] if condition else [])


@pytest.mark.parametrize("name", HEALING)
def test_healing(holding, name):
    table = holding(name)("hurt party 15p", "hurt party 15s", f'User: use "{name}"')
    assert tuple((table[each].physical, table[each].stun) for each in ("User", "Ally")) == HEALING[name]


@pytest.mark.parametrize("name", BOONS)
def test_boons(holding, name):
    condition, shared = BOONS[name]
    table = holding(name)("init User 30 keep", "start", f'use "{name}"')
    assert table.conditions("User") == [condition]
    assert table.conditions("Ally") == ([condition] if shared else [])
    assert table.conditions("Foe") == []


@pytest.mark.parametrize("name", CURES)
def test_cures(holding, name):
    table = holding(name)(*(f"condition Ally {each}" for each in AILMENTS.split()))
    table(f'User: use "{name}" Ally')
    assert set(AILMENTS.split()) - set(table.conditions("Ally")) == set(CURES[name].split())


@pytest.mark.parametrize("name", SCENES)
def test_the_rest(holding, name):
    commands, expected = SCENES[name]
    table = holding(name)(commands.replace("use THING", "User: use THING").replace("THING", f'"{name}"'))
    for path, value in expected.items():
        who, field = path.split(".")
        assert (table.conditions(who) if field == "borne" else getattr(table[who], field)) == value, path


@pytest.mark.parametrize("name", AMMUNITION)
def test_ammunition_is_shot_away(holding, name):
    weapon, damage = AMMUNITION[name]
    table = holding(name)(f'give User "{weapon}"', "User: attack Foe hits=1 defend=0 resist=0")
    assert (table["Foe"].physical, table["User"].items) == (damage, {})


@pytest.mark.parametrize("name", TROPHIES)
def test_trophies_sell(holding, name):
    assert holding(name)("set User gil=0", f'User: sell "{name}"')["User"].gil == TROPHIES[name]


@pytest.mark.parametrize("name", WEAPONS)
def test_a_wound_from_a_foul_weapon_lingers(table, name):
    table(f'new Beast weapons="{name}"', "new Prey", "Beast: attack Prey hits=1 defend=0 resist=0")
    assert table.conditions("Prey") == [WEAPONS[name]]
