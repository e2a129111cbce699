from app.console.asking import Asking


def shown(asking):
    return "\n".join(each.plain for each in (asking.prompt(200), *asking.context(200)))


def test_only_the_rolls_of_the_attack_in_hand_are_recalled(table):
    table("add Wren", "add Brannoch", "add Guard x2", "dice party real")
    asking = Asking(table.session)
    table.session.play("Guard1,Guard2: attack Wren,Brannoch", ask=True)
    while table.session.questions[0].owner == "Wren":
        asking.press("enter", None)
    assert "Guard 2: " in shown(asking)
    assert not any(earlier in shown(asking) for earlier in ("Guard 1", "Wren"))


def test_a_dodge_says_what_it_costs_and_a_soak_is_called_one(table):
    table("add Kael", "add Ilse", "dice party real")
    asking = Asking(table.session)
    table.session.play("Kael: attack Ilse hits=3 damage=4 !", ask=True)
    assert "costs their next action" in shown(asking)
    asking.press("enter", None)
    assert "Soak: Ilse" in shown(asking)
