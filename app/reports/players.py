"""All that the players may see, for every output: `watch`, their phones and their copy of the log."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from app.campaign.entry import Entry
from app.campaign.history import History
from app.reports.allow_list import allowed
from rules.roster import secrecy
from rules.sheets.values import Side
from rules.state import order
from rules.state.combatant import Combatant
from rules.state.events import Kind, Role
from rules.state.fight import CAMP
from rules.state.ladder import craft_of, helm, position
from rules.state.state import State

_HEALTH = ((0.75, "near collapse"), (0.5, "badly hurt"), (0.25, "hurt"), (0.0, "scratched"))


class Seen(NamedTuple):
    """One combatant, as the players know it."""

    id: int  # Never for showing: a gap in the ids would count the secrets.
    name: str
    side: Side
    health: str
    up: bool
    acting: bool
    next: bool
    position: int | None
    exposed: bool  # To fire from a deck that they can see.
    craft: bool
    aboard: str | None
    at_helm: bool
    own: Combatant | None  # The whole record, for the party only.


class _Called(NamedTuple):
    """Someone's name at one moment: the game master's, the players', and whether they were in view."""

    name: str
    known_as: str
    in_view: bool


def health(who: Combatant) -> str:
    if not who.is_up:
        return who.standing
    return next((word for least, word in _HEALTH if who.spent_share > least), "unhurt")


@dataclass
class Players:
    """What is secret is judged from this state, even for old entries."""

    state: State
    _known_as: dict[int, dict[int, str]] = field(default_factory=dict)

    @cached_property
    def _secret(self) -> set[int]:
        state = self.state
        hidden = {who.id for who in (*state.present.values(), *state.absent.values()) if who.hidden}
        return hidden.union(*(fight.secrets for fight in state.fights.values()))

    @cached_property
    def _known_fights(self) -> set[int]:
        return {fight.id for fight in secrecy.known_fights(self.state)}

    def knows(self, fight: int) -> bool:
        return fight in self._known_fights

    def may_see(self, who: Combatant) -> bool:
        return not who.hidden and who.id not in self._secret

    def name(self, fight: int, who: int, name: str) -> str:
        """What the players call someone who goes by this name now."""
        if name != self.state.fights[fight].joined.get(who):
            return name
        if fight not in self._known_as:
            self._known_as[fight] = secrecy.known_as(self.state.fights[fight])
        return self._known_as[fight].get(who, name)

    def combatants(self, state: State) -> list[Seen]:
        """Those in view in this state, in their order."""
        visible = _in_order(state, filter(self.may_see, state.present.values()))
        names = {who.id: self.name(state.world.fight, who.id, who.name) for who in visible}
        acting = self._acting(state, visible)
        coming = _next(state, visible, acting) if acting else None
        seen = []
        for who in visible:
            craft = craft_of(state, who)
            aboard = names.get(craft.id) if craft else None
            seen.append(
                Seen(
                    id=who.id,
                    name=names[who.id],
                    side=who.side,
                    health=health(who),
                    up=who.is_up,
                    acting=who is acting,
                    next=who is coming,
                    position=position(state, who),
                    exposed=not names.keys().isdisjoint(who.seat.exposed_to),
                    craft=who.sheet.is_craft,
                    aboard=aboard,
                    at_helm=craft is not None and aboard is not None and helm(state, craft) is who,
                    own=who if who.side is Side.PARTY else None,
                )
            )
        return seen

    def _acting(self, state: State, visible: list[Combatant]) -> Combatant | None:
        """While a hidden one acts, the marker rests where it was, or where it will be next."""
        if state.turn.actor is None:
            return None
        for who in (state.actor, state.here(state.turn.last_seen)):
            if who and self.may_see(who):
                return who
        able = [who for who in visible if order.is_able(state, who)]
        return next((who for who in able if who.id not in state.turn.acted), able[-1] if able else None)

    def entries(self, newest_first: Iterable[Entry]) -> Iterator[Entry]:
        """New entries, holding only what they may know. Give every standing one, as renaming reaches back."""
        return (told for _, told in self.sourced(newest_first))

    def sourced(self, newest_first: Iterable[Entry]) -> Iterator[tuple[int, Entry]]:
        """As `entries`, each with the number of the entry that it tells of. That is never for showing."""
        later: dict[tuple[int, int], _Called] = {}
        for entry in newest_first:
            if told := self._told(entry, later):
                yield entry.number, told

    def _told(self, entry: Entry, later: dict[tuple[int, int], _Called]) -> Entry | None:
        if not self.knows(entry.fight):
            return None
        visible = {}
        for who, role in entry.roles.items():
            called = later[entry.fight, who] = self._called(entry, who, later.get((entry.fight, who)))
            if not role.hidden and who not in self._secret:
                visible[who] = Role(called.known_as, role.side, hidden=False)
        events = () if entry.has(Kind.RETRACTED, Kind.REWOUND) else tuple(allowed(entry.events, visible))
        if not events:
            return None
        named = {who for event in events for who in (event.who, event.other)}
        roles = {who: role for who, role in visible.items() if who in named}
        when = {field: getattr(entry, field) for field in ("fight", "round", "clock", "at")}
        return Entry(number=0, base=0, line="", events=events, roles=roles, **when)

    def _called(self, entry: Entry, who: int, later: _Called | None) -> _Called:
        """A name that was changed in hiding, or while the fight was set out, is never told."""
        role = entry.roles[who]
        if later is None and (now := self.state.find(who)) and now.fight == entry.fight:
            later = _Called(now.name, self.name(entry.fight, who, now.name), in_view=True)
        setting_out = not entry.round and entry.fight != CAMP and role.side is not Side.PARTY
        in_view = not role.hidden and not setting_out
        if later and (later.name == role.name or not (in_view and later.in_view)):
            return _Called(role.name, later.known_as, in_view)
        return _Called(role.name, self.name(entry.fight, who, role.name), in_view)


def _in_order(state: State, visible: Iterable[Combatant]) -> list[Combatant]:
    """Those with no score stand as they joined. The game master's numbers would shift with the hidden."""
    by_arrival, scores = sorted(visible, key=lambda who: who.id), state.initiative.scores
    scored = order.in_order(state, (who for who in by_arrival if who.id in scores))
    return [*scored, *(who for who in by_arrival if who.id not in scores)]


def _next(state: State, visible: list[Combatant], acting: Combatant) -> Combatant | None:
    """Whose turn follows, were the hidden not there. A new round's order has not been rolled yet."""
    done = state.turn.acted
    if acting.id != state.turn.last_seen:
        done |= order.sharing_turn(state, acting)
    this_pass = (who for who in visible if who.id not in done and order.is_able(state, who))
    later = state._replace(turn=state.turn.but(pass_number=state.turn.pass_number + 1))
    return next(this_pass, None) or next((who for who in visible if order.is_able(later, who)), None)


class Showing(NamedTuple):
    """What a live view shows."""

    players: Players
    state: State | None  # None until there is a fight that they know of.

    @property
    def title(self) -> str:
        return self.state.fight.name if self.state else "Waiting for the party"

    @property
    def round(self) -> int:
        return self.state.turn.round if self.state else 0

    def combatants(self) -> list[Seen]:
        return self.players.combatants(self.state) if self.state else []

    def story(self, history: History) -> Iterator[Entry]:
        """Newest first. Between fights, it runs on from the last one."""
        if self.state is None:
            return iter(())
        fight = None if self.state.between_fights else self.state.world.fight
        return self.players.entries(history.standing(fight))


def showing(history: History) -> Showing:
    """While the game master prepares a secret fight, the players keep the view that they had."""
    players = Players(history.state)
    if players.knows(history.state.world.fight):
        return Showing(players, history.state)
    # The end of any fight, secret or not, leaves the party in camp.
    in_view = (each for each in history.standing() if players.knows(each.fight) or each.has(Kind.FIGHT_ENDED))
    last = next(in_view, None)
    return Showing(players, history.state_at(last.number) if last else None)
