"""All that the players may see, for every output. An allow-list: what is not named here is secret."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from app.campaign.entry import Entry
from rules.naming import split_copy
from rules.sheets.values import Side
from rules.state import order
from rules.state.combatant import Combatant
from rules.state.events import Event, Kind, Role
from rules.state.ladder import craft_of, position
from rules.state.state import State

_OWN_NUMBERS = ("what", "amount", "damage")
# The fields of an event about anyone. Rolls are absent even for the party, as they give away the foe's.
_OF_ANYONE: dict[Kind, tuple[str, ...]] = {
    **dict.fromkeys((Kind.JOINED, Kind.LEFT, Kind.FLED, Kind.RETURNED, Kind.DEPARTED, Kind.DELAYED), ()),
    **dict.fromkeys((Kind.STEPPED_IN, Kind.HURT, Kind.HEALED, Kind.MISSED, Kind.UNHARMED), ()),
    **dict.fromkeys((Kind.LANDED, Kind.CLIMBED, Kind.PULLED_UP, Kind.CRASHED, Kind.STABILISED), ()),
    **dict.fromkeys((Kind.SAID, Kind.FIGHT_STARTED, Kind.FIGHT_ENDED, Kind.STATUS, Kind.IGNITED), ("what",)),
    **dict.fromkeys((Kind.ATTACKED, Kind.CAST, Kind.STRUCK), ("other", "what")),
    **dict.fromkeys((Kind.BOARDED, Kind.TOOK_HELM, Kind.UNBOARDED, Kind.SUMMONED), ("other",)),
    **dict.fromkeys((Kind.ROUND, Kind.WAITED, Kind.RESTED, Kind.TOOK_OFF), ("amount",)),
    Kind.REVEALED: (),
    Kind.POSITION: ("amount", "against"),
}
_OF_THE_PARTY: dict[Kind, tuple[str, ...]] = _OF_ANYONE | dict.fromkeys(
    (
        *(Kind.HURT, Kind.DRAINED, Kind.HEALED, Kind.GAINED, Kind.LOST, Kind.RESTORED, Kind.ROLLED),
        *(Kind.EDGE, Kind.GLITCH, Kind.CRITICAL_GLITCH, Kind.BOTCH, Kind.LEARNED, Kind.BOUGHT, Kind.SERVICES),
        *(Kind.KEYED, Kind.KEY_FAILED, Kind.WARMING, Kind.RUNNING, Kind.STALLED, Kind.STOPPED, Kind.COOLED),
        *(Kind.OVERHEATED, Kind.IGNITED, Kind.RAN_DRY, Kind.LOCKED, Kind.ENERGY_LOST, Kind.WILLPOWER_LOST),
        *(Kind.ADVANCED, Kind.NOT_ADVANCED),
    ),
    _OWN_NUMBERS,
)
# Told of a blow at someone unseen, these would give them away.
_OF_A_BLOW = (
    Kind.MISSED,
    Kind.UNHARMED,
    Kind.HEALED,
    Kind.GLITCH,
    Kind.CRITICAL_GLITCH,
    Kind.BOTCH,
    Kind.EDGE,
)
_HEALTH = ((0.75, "near collapse"), (0.5, "badly hurt"), (0.25, "hurt"), (0.0, "scratched"))


class Seen(NamedTuple):
    """One combatant, as the players know it."""

    name: str
    side: Side
    health: str
    acting: bool
    position: int | None
    aboard: str | None
    own: Combatant | None  # The whole record, for the party only.


def health(who: Combatant) -> str:
    if not who.is_up:
        return who.status
    return next((word for least, word in _HEALTH if who.spent_share > least), "unhurt")


@dataclass
class Players:
    """What is secret is judged from this state, even for old entries."""

    state: State

    @cached_property
    def _secret(self) -> set[int]:
        state = self.state
        hidden = {who.id for who in (*state.present.values(), *state.absent.values()) if who.hidden}
        return hidden.union(*(fight.secrets for fight in state.fights.values()))

    @cached_property
    def _aliases(self) -> dict[tuple[int, int, str], str]:
        """Copies are numbered as if the hidden ones had never joined, so that no gap gives one away."""
        aliases = {}
        for fight in self.state.fights.values():
            copies: dict[str, list[int]] = {}
            for who in sorted(fight.joined) if not self._secret.isdisjoint(fight.joined) else ():
                copies.setdefault(split_copy(fight.joined[who])[0], []).append(who)
            for stem, everyone in copies.items():
                known = [who for who in everyone if who not in self._secret]
                for number, who in enumerate(known, 1) if known != everyone else ():
                    name = fight.joined[who]
                    # Those who came before any hidden one keep their names, unless a lone "1" hints at more.
                    if everyone[number - 1] != who or (len(known) == 1 and name == f"{stem} 1"):
                        aliases[fight.id, who, name] = f"{stem} {number}" if len(known) > 1 else stem
        return aliases

    @cached_property
    def _prepared(self) -> set[int]:
        """Fights set out for later, which the party has not walked into."""
        party = {who.id for who in self.state.party}
        waiting = (
            fight for fight in self.state.fights.values() if fight.parked and not fight.parked.turn.round
        )
        return {fight.id for fight in waiting if party.isdisjoint(fight.joined)}

    def may_see(self, who: Combatant) -> bool:
        return not who.hidden and who.id not in self._secret

    def name(self, fight: int, who: int, name: str) -> str:
        return self._aliases.get((fight, who, name), name)

    def _acting(self, visible: list[Combatant]) -> Combatant | None:
        """While a hidden one acts, the marker rests where it was, or where it will be next."""
        state = self.state
        if state.actor and self.may_see(state.actor):
            return state.actor
        if state.turn.actor is None:
            return None
        last = state.here(state.turn.last_seen)
        if last and self.may_see(last):
            return last
        able = [who for who in visible if order.is_able(state, who)]
        return next((who for who in able if who.id not in state.turn.acted), able[-1] if able else None)

    def combatants(self) -> list[Seen]:
        state, fight = self.state, self.state.world.fight
        visible = order.in_order(state, filter(self.may_see, state.present.values()))
        acting, seen = self._acting(visible), []
        for who in visible:
            craft = craft_of(state, who)
            aboard = self.name(fight, craft.id, craft.name) if craft and self.may_see(craft) else None
            own = who if who.side is Side.PARTY else None
            turn = acting is not None and who.id == acting.id
            seen.append(
                Seen(
                    self.name(fight, who.id, who.name),
                    who.side,
                    health(who),
                    turn,
                    position(state, who),
                    aboard,
                    own,
                )
            )
        return seen

    def entry(self, entry: Entry) -> Entry | None:
        """A new entry that holds only what they may know, or None if that is nothing."""
        if entry.has(Kind.RETRACTED, Kind.REWOUND) or (
            entry.fight in self._prepared and not entry.has(Kind.SAID)
        ):
            return None
        cast = {
            who: Role(self.name(entry.fight, who, role.name), role.side, hidden=False)
            for who, role in entry.roles.items()
            if not role.hidden and who not in self._secret
        }
        events, unseen_blow = [], False
        for event in entry.events:
            known = event.who is None or event.who in cast
            ours = event.who is not None and known and cast[event.who].side is Side.PARTY
            fields = (_OF_THE_PARTY if ours else _OF_ANYONE).get(event.kind)
            if fields is not None and "other" in fields:
                known = known and event.other in cast
                unseen_blow = not known
            if known and fields is not None and not (unseen_blow and event.kind in _OF_A_BLOW):
                events.append(
                    Event(kind=event.kind, who=event.who, **{each: getattr(event, each) for each in fields})
                )
        if not events:
            return None
        when = {field: getattr(entry, field) for field in ("fight", "round", "clock", "at")}
        named = {who for event in events for who in (event.who, event.other)}
        cast = {who: role for who, role in cast.items() if who in named}
        return Entry(number=0, base=0, line="", events=tuple(events), roles=cast, **when)
