from app.console.preview import preview


def test_a_long_help_is_cut_to_its_first_sentence_on_a_small_screen(table):
    table("add Wren", "add Guard", "start")
    small, wide = (preview(table.session, "attack ", width, unfinished=False) for width in (77, 400))
    assert small[-1].plain == "Resolve a whole attack, by default with the weapon in hand."
    assert wide[-1].plain.startswith(f"{small[-1].plain} Several")
