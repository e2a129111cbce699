"""The base of the screens that change the campaign. They do it by writing commands, as keys do."""

from textual import events

from app.screens.base import BaseScreen
from app.screens.tracker import Tracker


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
        self.fight.write(command)
        if self.fight.console.is_open:
            self.tracker.back_to_the_fight()
        else:
            self.take_stock()
            self.say(*self.fight.notice or ("",))
