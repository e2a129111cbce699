from rules.state.order import is_decided


async def test_the_manuals_first_evening_can_be_followed_from_the_library_to_the_night(table, sit):
    async with sit(table("add Brannoch", "add Wren", "add Maelis", "add Oriel")) as gm:
        await gm.type("Lmill⏎b⏎")
        while not is_decided(table.state):
            await gm.type("*" if table.state.actor.side == "foes" else ".")
        await gm.type("b⏎")
        gil, potions = table["Brannoch"].gil, table["Brannoch"].items.get("Potion", 0)
        await gm.type("$")
        assert table["Brannoch"].gil > gil
        await gm.type("Lpotion⏎")
        assert table["Brannoch"].items["Potion"] == potions + 1
        await gm.type("⎋r⏎")
        assert table.history.latest().line == "rest 8h"
