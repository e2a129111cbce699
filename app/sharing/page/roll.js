// Asking for a roll, and showing how the dice fell.

const KEYS = 12; // Beyond these, the last key counts upward.
const SETTLE_MS = 400; // So that a double tap on one roll does not answer the next.
const NOUNS = { d6: ["hit"], d10: ["success", "successes"] };
let entry = { number: null, hits: null, glitch: false, sent: false };

function outcome(die, hits, glitch) {
  if (die === "face") return `a ${hits}`;
  if (glitch && die === "d10") return "a botch";
  if (glitch && !hits) return "a critical glitch";
  return counted(hits, ...NOUNS[die]) + (glitch ? " and a glitch" : "");
}

function howToRead({ die, difficulty, ones, edge, willpower }) {
  if (die === "face") return "Roll one d10, and give its number.";
  if (die === "d6") return `Each 5 or 6 is a hit.${edge.spent ? " With Edge, each 6 adds another die." : ""}`;
  const rule = `Each ${difficulty} or more is a success${ones ? ", and each 1 cancels one" : ""}.`;
  return willpower.spent ? `${rule} The success from Willpower is added for you.` : rule;
}

function enter(changes) {
  Object.assign(entry, changes);
  drawRoll();
}

function reply(message) {
  if (send({ ...message, roll: view.roll.number })) enter({ sent: true });
}

function keypad({ die, least, most }) {
  const key = (label, hits, pressed) => {
    const element = button(".key", () => enter({ hits, glitch: entry.glitch && die === "d6" }), label);
    element.setAttribute("aria-pressed", pressed);
    return element;
  };
  const plain = most - least < KEYS ? most - least + 1 : KEYS - 1;
  const keys = times(plain, (place) => key(least + place, least + place, entry.hits === least + place));
  if (least + plain <= most) {
    const beyond = entry.hits >= plain;
    keys.push(key(`${beyond ? entry.hits : plain}+`, beyond ? Math.min(most, entry.hits + 1) : plain, beyond));
  }
  return el("div.keypad", keys);
}

function options({ die, ones, edge, willpower }) {
  const toggle = () => enter({ glitch: !entry.glitch, hits: die === "d10" ? 0 : entry.hits });
  const glitch = button(".option", toggle, die === "d10" ? "Botch" : "Glitch");
  glitch.setAttribute("aria-pressed", entry.glitch);
  const spend = (what, label, { spent, left }) => {
    if (spent) return el("span.option.spent", `${label} spent`);
    return left > 0 && button(".option", () => reply({ do: what }), `Spend ${label} `, el("small", `${left} left`));
  };
  return el(
    "div.options",
    die !== "face" && ones && glitch,
    spend("edge", "Edge", edge),
    spend("willpower", "Willpower", willpower),
  );
}

function actions({ die, optional }) {
  const { hits, glitch } = entry;
  const typed = hits !== null;
  return el(
    "div.actions",
    typed && button(".primary", () => reply({ do: "hits", hits, glitch }), `Send ${outcome(die, hits, glitch)}`),
    button(typed ? ".quiet" : ".primary", () => reply({ do: "roll" }), "Roll for me"),
    optional && button(".quiet", () => reply({ do: "decline" }), "No dodge"),
  );
}

function drawRoll() {
  const dialog = byId("roll");
  const roll = view.roll;
  if (!roll) {
    entry.number = null;
    dialog.close();
    return;
  }
  if (entry.number !== roll.number) {
    entry = { number: roll.number, hits: null, glitch: false, sent: false, settling: true };
    setTimeout(() => enter({ settling: false }), SETTLE_MS);
    buzz(200);
  }
  const dice = roll.die === "d6" ? counted(roll.dice, "die", "dice") : `${roll.dice}d10`;
  const title = el("h2", `${roll.title}, ${dice}`);
  title.id = "roll-title";
  const form = el("fieldset", keypad(roll), options(roll), actions(roll));
  form.disabled = entry.sent || entry.settling;
  const guide = el("p.guide", roll.optional && "A dodge costs your next action. ", howToRead(roll));
  fill(dialog, title, roll.about && el("p.about", roll.about), guide, form);
  dialog.open = true;
}

function showRolled({ die, faces, difficulty, result, glitch }) {
  const face = (digit) => {
    const value = Number(digit) || 10;
    return mark(el("i", value), { hit: die !== "face" && value >= (difficulty ?? 5), one: value === 1 });
  };
  toast(el("b", `You rolled ${outcome(die, result, glitch)}`), faces && el("span.faces", [...faces].map(face)));
}
