import os

from app import settings
from app.screens.welcome import Opening, WelcomeApp


async def test_the_first_run_offers_the_demo(sit):
    async with sit(WelcomeApp()) as gm:
        await gm.type("⏎")
    assert gm.app.return_value == Opening(None)


async def test_a_new_campaign_is_named_in_one_burst_and_begins_with_its_party(sit, home):
    async with sit(WelcomeApp()) as gm:
        await gm.type("nThe [/b] Falcon⏎⏎")
    assert gm.app.return_value == Opening(home / "campaigns" / "The b Falcon.skyrune", "party")


async def test_recent_campaigns_are_listed_newest_first_without_those_that_are_gone(sit, home, tmp_path):
    old, new = home / "campaigns" / "Old.skyrune", tmp_path / "Elsewhere.skyrune"
    for file in (new, tmp_path / "Gone.skyrune"):
        settings.remember_campaign(file)
    old.parent.mkdir()
    old.touch()
    new.touch()
    os.utime(old, (1e9, 1e9))
    async with sit(WelcomeApp(), (80, 24)) as gm:
        assert gm.find("today")[1] < gm.find("Old")[1]
        assert "Gone" not in gm.screen
        await gm.type("↓⏎")
    assert gm.app.return_value == Opening(old)
