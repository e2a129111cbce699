"""Buying, selling, giving, awards and loot."""

import pytest

from tests.rules.staging import line_up, shown


@pytest.fixture
def party(kit):
    return kit("new Ada side=party gil=500 xp=12 weapons=Dagger items.Balm=2 ; new Bo side=party")


def names(things):
    return [each.name for each in things]


def test_things_are_bought_at_their_listed_price(party):
    ada = party("Ada: buy Balm x2 ; Ada: buy Longsword")["Ada"]
    assert (ada.gil, ada.items, names(ada.sheet.weapons)) == (
        500 - 90 - 350,
        {"Balm": 4},
        ["Dagger", "Longsword"],
    )
    party.refuses("Ada: buy Hempen Coat", "100 gil")
    assert names(party("set Ada gil=100 ; Ada: buy Hempen Coat")["Ada"].sheet.armor) == ["Hempen Coat"]
    assert party["Ada"].gil == 0


def test_what_has_no_price_is_not_for_sale(party):
    party.refuses("Ada: buy Excalibur", "no price")
    party("Ada: buy Excalibur !").refuses("Ada: sell Excalibur", "no price")
    assert party["Ada"].gil == 500


def test_selling_brings_half(party):
    assert party("Ada: sell Dagger ; Ada: sell Balm")["Ada"].gil == 500 + 10 + 22
    party.refuses("Ada: sell Balm x2", "only 1")
    party.refuses("Ada: sell Dagger", "no Dagger")
    assert shown(party("Ada: sell Balm"), "Ada", "items") == {}


def test_services_and_spells_cost_experience(party):
    prices = party.state.rules.prices
    ada = party("Ada: buy Wisp x2 ; Ada: buy Zap")["Ada"]
    assert ada.xp == 12 - 2 * prices.service_xp_per_level - prices.spell_xp_per_level
    assert (ada.gil, ada.purchased, names(ada.sheet.spells)) == (500, {"Wisp": 2}, ["Zap"])
    party("set Ada xp=1").refuses("Ada: learn Salve", "xp")
    party.refuses("Ada: buy Wisp", "xp")


def test_one_who_has_never_kept_a_count_pays_nothing(party):
    bo = party("Bo: buy Runeblade ; Bo: buy Wisp ; Bo: learn Zap ; Bo: sell Runeblade")["Bo"]
    assert (bo.gil, bo.xp, bo.purchased) == (None, None, {"Wisp": 1})
    party("award Bo gil=1").refuses("Bo: buy Thorn", "3 gil")
    party("set Bo gil=0 xp=0").refuses("Bo: buy Wisp", "xp")


def test_giving(party):
    party("Ada: give Bo Balm x2 ; Ada: give Bo Dagger ; Ada: give Bo gil x30 ; Ada: give Bo 5 gil")
    held = [(who.gil, who.items, names(who.sheet.weapons)) for who in (party["Ada"], party["Bo"])]
    assert held == [(465, {}, []), (35, {"Balm": 2}, ["Dagger"])]
    party.refuses("Ada: give Bo Balm", "no Balm")
    party.refuses("Bo: give Ada 36 gil", "only 35")
    party.refuses("Bo: give Bo Balm", "itself")


def test_a_thrown_weapon_is_not_there_to_give(party):
    party("new Cy ; Ada: attack Cy thrown hits=0").refuses("Ada: give Bo Dagger", "no Dagger")


def test_an_award_is_for_each(party):
    party("new Kite kind=vehicle side=party ; award party gil=50 xp=4")
    assert [(shown(party, name, "gil"), shown(party, name, "xp")) for name in ("Ada", "Bo", "Kite")] == [
        (550, 16),
        (50, 4),
        (None, None),
    ]
    party.refuses("award party", "how much")


@pytest.fixture
def won(party):
    party("new Cy side=party ; new Rat x4 gil=7 xp=3 items.Thorn=2 ; new Di side=neutral gil=99")
    return line_up(party, Ada=9)("hurt Cy 30 ; hurt rat1 30 ; hurt rat2,rat3,Di 19s ; flee rat4")


@pytest.mark.parametrize("first", ["", "remove rat1", "end", "end ; rest 1h"])
def test_loot_shares_what_the_beaten_carried_among_the_living(won, first):
    won(first, "loot")
    shares = [(won[name].gil, won[name].xp, won[name].items.get("Thorn")) for name in ("Ada", "Bo", "Cy")]
    assert shares == [(500 + 11, 12 + 5, 3), (10, 4, 3), (None, None, None)]
    won.refuses("loot", "nothing")


def test_nobody_is_looted_twice(won):
    won("loot ; revive rat2 ; hurt rat2 5s ; end").refuses("loot", "nothing")


def test_a_hero_who_was_not_in_the_fight_has_no_share(won):
    assert won("end ; new Ed side=party ; loot")["Ed"].gil is None


def test_wealth_carries_from_fight_to_fight_and_onto_the_sheet(party):
    ada = party("Ada: use Balm ! ; Ada: sell Dagger ; start ; end ; fight Ford ; add Ada")["Ada"]
    assert (ada.gil, ada.xp, ada.items) == (510, 12, {"Balm": 1})
    assert (ada.own_sheet().gil, ada.own_sheet().items) == (510, {"Balm": 1})


def test_setting_by_hand(party):
    ada = party(
        "set Ada items.Balm+=2 items.Thorn=9 gil-=100 xp=3 abilities+=Gasp physical_max=30 stun_max+=1"
    )["Ada"]
    assert (ada.items, ada.gil, ada.xp) == ({"Balm": 4, "Thorn": 9}, 400, 3)
    assert (names(ada.sheet.abilities), ada.physical_max, ada.stun_max) == (["Gasp"], 30, 20)
    assert shown(party("set Ada items.Balm=0"), "Ada", "items") == {"Thorn": 9}


@pytest.mark.parametrize(
    ("first", "line", "limit"),
    [
        ("set Ada gil=9999999", "award Ada gil=1", "9999999"),
        ("set Ada gil=9999999", "Ada: sell Balm", "9999999"),
        ("set Ada xp=9999999 ; new Rat xp=9 ; hurt Rat 19s", "loot", "9999999"),
        ("", "set Ada gil=10000000", "9999999"),
        ("", "set Ada gil-=501", "0"),
        ("set Bo items.Balm=9998", "Ada: give Bo Balm x2", "9999"),
        ("", "Bo: buy Balm x10000", "9999"),
        ("", "Bo: buy Dagger x201", "200"),
        ("", "Bo: buy Wisp x9999", "99"),
        ("", "set Ada physical_max=10000", "9999"),
        ("", "set Ada physical_max=0", "1"),
        ("", "hurt Ada 9999+1", "9999"),
        ("", "hurt Ada 301d6", "300"),
        ("", "roll 1d10000", "9999"),
        ("", "condition Ada blessed for=521w", "520"),
        ("", "Ada: attack Bo dv=+100", "99"),
    ],
)
def test_limits(party, first, line, limit):
    party(first).refuses(line, limit)


def test_nobody_parts_with_a_natural_weapon_or_sells_what_they_lack(party):
    party("set Ada weapons+=TestFangs").refuses("Ada: give Bo Test Fangs", "part of Ada")
    party.refuses("Ada: sell Excalibur", "Ada has no Excalibur")


def test_a_new_sheets_track_may_be_lengthened(party):
    assert (party("new Cy body=5 physical_max+=3 stun_max-=9")["Cy"].physical_max, party["Cy"].stun_max) == (
        24,
        10,
    )
