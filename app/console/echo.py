"""What the console says of what has just been done."""

from collections import Counter

from app.campaign.entry import Entry
from app.drawing.text import Ink, Span
from app.language.outcomes import Done
from app.reports.english import counted, listed
from app.reports.summary import told
from rules.sheets.values import Damage, DamageType
from rules.state.events import Kind


class Echo:
    """It holds one command's outcome, which is several turns for `auto foes`."""

    def __init__(self) -> None:
        self._turns = self._set_aside = 0
        self._harm: dict[str, Counter[DamageType]] = {}
        self._fates: dict[str, str] = {}

    def after(self, done: Done) -> Span | None:
        entry = done.entry
        self._turns, self._set_aside = self._turns + 1, self._set_aside + done.set_aside
        if entry:
            self._count(entry)
        if self._turns > 1:
            text = self._in_all()
        else:
            text = "" if entry and entry.is_quiet and not done.remark else told(entry, done.remark)
        if self._set_aside:
            undone = counted(self._set_aside, "undone entry is", "undone entries are")
            return (f"{undone} set aside; :restore brings that play back. {text}".strip(), Ink.WARM)
        return (text, Ink.STRONG) if text else None

    def so_far(self) -> str:
        return self._in_all() if self._turns else ""

    def _count(self, entry: Entry) -> None:
        for event in entry.events:
            if event.kind is Kind.HURT and event.damage:
                self._harm.setdefault(entry.name(event.who), Counter())[event.damage.type] += (
                    event.damage.amount
                )
            elif event.kind is Kind.STATUS:
                self._fates[entry.name(event.who)] = event.what

    def _in_all(self) -> str:
        news = [f"{counted(self._turns, 'turn')} played."]
        for fate in dict.fromkeys(self._fates.values()):
            news.append(f"Now {fate}: {listed(name for name, each in self._fates.items() if each == fate)}.")
        harm = [
            f"{name} {'+'.join(str(Damage(amount, kind)) for kind, amount in taken.items())}"
            for name, taken in self._harm.items()
        ]
        return " ".join([*news, f"Damage: {', '.join(harm)}." if harm else "Nobody was hurt."])
