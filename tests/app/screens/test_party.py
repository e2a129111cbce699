from app.screens.tracker import Tracker


async def pick(gm, name):
    picker = gm.app.screen.query_one("Picker")
    picker.go_to([row.name for row in picker.items].index(name))
    await gm.type("⏎")


async def test_ticked_and_newly_made_heroes_join_as_the_screen_is_left(table, sit):
    async with sit(Tracker(table.session, first="party"), (80, 24)) as gm:
        await gm.sees("Who is playing?")
        for name in ("Wren", "Setzer", "Oriel", "Setzer"):
            await pick(gm, name)
        await gm.type("nYsolde")
        await gm.press("ctrl+s")
        assert table.state.party == []
        await pick(gm, "DONE")
        assert [who.name for who in table.state.party] == ["Wren", "Oriel", "Ysolde"]
        assert "The party is ready" in gm.screen
        await gm.type(":fight Cave⏎F")
        assert ("Cave" in gm.screen, "Fight 1" in gm.screen) == (True, False)


async def test_a_member_cannot_join_twice(table, sit):
    async with sit(table("add Wren")) as gm:
        await gm.type("Fp ")
        assert "Wren is in the party already" in gm.screen
        await gm.type("⎋⎋")
        assert (table.history.head, gm.on_the_board) == (1, True)
