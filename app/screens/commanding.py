"""The base of the screens that change the campaign. They do it by writing commands, as keys do."""

from textual import events

from app.screens.base import BaseScreen
from app.screens.tracker import Tracker
from rules.refusal import Refusal, Ruling


class CommandingScreen(BaseScreen):
    def __init__(self, title: str, tracker: Tracker) -> None:
        super().__init__(title)
        self.tracker, self.session, self.fight = tracker, tracker.session, tracker.fight

    def take_stock(self) -> None:
        """Show the campaign and the content as they now are."""

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        self.take_stock()

    def write(self, command: str) -> None:
        """A command that needs more words, or real dice, is finished on the fight screen."""
        self.fight.notice = None
        try:
            self.fight.write(command)
        except Ruling as ruling:
            raise Refusal(f"{ruling.reason}. To overrule, type on the fight screen: {command} !") from None
        if self.fight.console.is_open:
            self.tracker.back_to_the_fight()
        else:
            self.take_stock()
            self.say(*self.fight.notice or ("",))
