"""A campaign's link, and which phone holds each hero. They are kept in the user's folder, for a restart."""

import secrets
from hashlib import sha256
from pathlib import Path
from tempfile import NamedTemporaryFile

from pydantic import BaseModel, Field, ValidationError

from app import home
from app.sharing.address import DEFAULT_PORT
from rules.refusal import Refusal
from rules.state.combatant import Combatant


def _new_secret() -> str:
    return secrets.token_urlsafe(16)


class Claim(BaseModel):
    phone: str
    device: str
    sheet: str  # After an undo, an id may come to stand for someone else.


class _Stored(BaseModel):
    secret: str = Field(default_factory=_new_secret, pattern=r"^[\w-]{22}$")
    port: int = Field(default=DEFAULT_PORT, ge=1, le=65535)
    heroes: dict[int, Claim] = Field(default_factory=dict)


class Claims:
    def __init__(self, campaign: Path) -> None:
        self._file = home.folder() / ".sharing" / f"{sha256(bytes(campaign.resolve())).hexdigest()[:16]}.json"
        try:
            self._stored = _Stored.model_validate_json(self._file.read_bytes())
        except (OSError, ValidationError):
            self._stored = _Stored()

    @property
    def secret(self) -> str:
        return self._stored.secret

    @property
    def port(self) -> int:
        return self._stored.port

    def on(self, hero: Combatant) -> Claim | None:
        claim = self._stored.heroes.get(hero.id)
        return claim if claim and claim.sheet == hero.sheet.name else None

    def serve_at(self, port: int) -> None:
        self._keep(port=port)

    def give(self, hero: Combatant, phone: str, device: str) -> None:
        others = {who: claim for who, claim in self._stored.heroes.items() if claim.phone != phone}
        self._keep(heroes=others | {hero.id: Claim(phone=phone, device=device, sheet=hero.sheet.name)})

    def release(self, hero: Combatant) -> None:
        self._keep(heroes={who: claim for who, claim in self._stored.heroes.items() if who != hero.id})

    def start_afresh(self) -> None:
        self._keep(secret=_new_secret(), heroes={})

    def _keep(self, **changes: object) -> None:
        changed = self._stored.model_copy(update=changes)
        try:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            # A temporary file is readable by its owner alone, as the secret must be.
            with NamedTemporaryFile("w", encoding="utf-8", dir=self._file.parent, delete=False) as draft:
                draft.write(changed.model_dump_json())
            Path(draft.name).replace(self._file)
        except OSError as fault:
            raise Refusal(f"cannot keep the link in {self._file.parent}: {fault.strerror}") from None
        self._stored = changed
