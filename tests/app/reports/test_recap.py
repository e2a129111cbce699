import time

from app.reports.recap import recap


def test_the_recap_tells_where_things_stand(table):
    table(
        "load setzer", "add Kael", "board Kael Blackjack", "init Kael 1", "start air", "note Old", "retract 6"
    )
    table("say Hold on!", "Kael: key Spark will=1 warm=4", "set Kael Spark.rounds_used=10")
    table("condition Setzer dazed rounds=1", "hurt sky1 30")
    told = "\n".join(line for lines in recap(table.history).values() for line in lines)
    for words in (
        "Sky Armor 2's turn",
        "Hold on!",
        "Spark overheats",
        "dazed, 1 round",
        "crashes",
        "Sky Armor 2 at 6 can reach Blackjack",
    ):
        assert words in told
    assert "Old" not in told


def test_the_recap_covers_the_whole_last_evening(table, monkeypatch):
    now = time.time()

    def days_later(days):
        monkeypatch.setattr(time, "time", lambda: now + days * 86400)

    table("fight Old", "add Brannoch", "add Setzer", "add Wren", "add Wolf", "start", "end")
    days_later(7)
    table("fight Gate", "add party", "add Guard x2", "start", "hurt guard* 50", "hurt Brannoch 3", "end")
    days_later(7.2)
    table("fight Keep", "add party", "add Wolf", "start", "next round")
    table(f"hurt Setzer {table['Setzer'].physical_max + 1}", "stabilise Setzer", "end")
    days_later(10)
    story = recap(table("fight Crypt", "add Goblin").history)
    assert story["The last evening"] == [
        "Gate: The party won in 1 round. Beaten: Guard 1–2.",
        "Keep: It ended after 2 rounds. Fell: Setzer (stable).",
    ]
    assert story["The party"] == [
        "Setzer: stable, 20/19 Physical.",
        "Brannoch: 3/21 Physical.",
        "Wren is fresh.",
    ]
    assert "dying" not in str(story["The last evening"] + story["The party"])


def test_an_empty_campaign_has_a_recap(table):
    assert list(recap(table.history)) == ["Where things stand"]


def test_the_recap_of_a_crowded_sky_leaves_no_flyer_out(table):
    table("load Cloud Chase", "add Sky Pirate x2", "add Wyvern", "start air", "position Blackjack 3")
    table("position Wyvern 6", "position Harpy 4", "position skyarmor* 2", "position skypirate* 1")
    table("hurt Harpy 10", "position Harpy 4", "condition skypirate* dazed rounds=2")
    story = recap(table.history)
    assert story["Where things stand"][-1] == (
        "Foes still up: Sky Pirate 1–4, Sky Armor 1–2, Harpy and Wyvern. Badly hurt: Harpy."
    )
    assert story["In the air"] == [
        "Blackjack at 3 can reach Sky Pirate 1–4 and Sky Armor 1–2.",
        "Wyvern at 6; Harpy at 4 can reach Blackjack.",
        "Sky Armor 1–2 at 2; Sky Pirate 1–4 at 1 can reach nobody.",
    ]
    assert story["Coming up"] == ["Sky Pirate 1–4: dazed, 2 rounds."]
    assert story["Notes and narration"][0].startswith("“Setzer takes your side")


def test_a_death_that_was_reversed_is_not_the_last_word(table):
    table("add Wren", "add Oriel", "add Wolf", "start", "hurt Wren 40", "revive Wren", "auto")
    lately = recap(table.history)["The last rounds"]
    assert lately[:2] == ["Wren takes 40P. Wren dies.", "Wren is up again."]
    assert "turn" not in str(lately)
