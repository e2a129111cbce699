"""Verbs for the players' page."""

from typing import Annotated

from app.language import words
from app.language.context import Context
from app.language.outcomes import Request, ScreenAction
from app.language.verb import Topic, verb


@verb("share", Topic.SCREEN, when="off")
def share_off(_: Context, _off: Annotated[str, words.one_of("off")]) -> Request:
    """Stop serving the players' page."""
    return Request(ScreenAction.SHARE, ("off",))


@verb("share", Topic.SCREEN, when="new")
def share_new(_: Context, _new: Annotated[str, words.one_of("new")]) -> Request:
    """Change the link. The old one stops working, and every hero is released."""
    return Request(ScreenAction.SHARE, ("new",))


def _party(context: Context) -> list[str]:
    return [who.name for who in context.state.party]


@verb("share", Topic.SCREEN, when=r"release(\s.*)?")
def share_release(
    _: Context,
    _release: Annotated[str, words.one_of("release")],
    hero: Annotated[str, words.choice("HERO", _party)],
) -> Request:
    """Take a hero from the phone that holds them, so that another may pick them."""
    return Request(ScreenAction.SHARE, ("release", hero))


@verb("share", Topic.SCREEN)
def share(
    _: Context,
    address: Annotated[str | None, words.text("HOST:PORT", lambda _: ("off", "new", "release"))] = None,
) -> Request:
    """Serve the fight to the players' phones, and show the link, its QR code and who holds each hero."""
    return Request(ScreenAction.SHARE, () if not address or address.lower() == "on" else ("at", address))
