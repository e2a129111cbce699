// Picking a hero, and then their sheet.

let considered = null;

function heroChoice({ name, free }) {
  const choose = () => {
    considered = name;
    drawHero();
  };
  const choice = button(".choice", choose, el("span", name), !free && el("small", "taken"));
  choice.disabled = !free;
  choice.setAttribute("aria-pressed", name === considered);
  return choice;
}

function picker() {
  if (!view.heroes.some(({ name, free }) => name === considered && free)) considered = null;
  const pick = () => send({ do: "pick", hero: considered });
  const confirm = button(".primary", pick, considered ? `Play as ${considered}` : "Pick your hero");
  confirm.disabled = !considered;
  const guide = view.heroes.length
    ? "You pick once. This phone then keeps your sheet and asks for your rolls."
    : "The party has not gathered yet. Its heroes will appear here.";
  return el(
    "div.picker",
    el("h2", "Who are you playing?"),
    el("p.guide", guide),
    el("div.choices", view.heroes.map(heroChoice)),
    view.heroes.length > 0 && confirm,
    button(".quiet", () => showTab("fight"), "Just watch"),
  );
}

function figures(kind, list) {
  const figure = ([name, value]) => el("div.figure", el("b", String(value)), el("span", name));
  return list.length > 0 && el(`div.figures.${kind}`, list.map(figure));
}

function sheetPart({ title, rows }) {
  const row = ({ name, value, note }) =>
    el("li", el("span.name", name), el("b.value", value), note && el("span.note", note));
  return el("div.part", el("h2", title), el("ul", rows.map(row)));
}

function sheet(hero) {
  const tags = el("span.tags", hero.standing && el("span.tag.hot", hero.standing), hindrances(hero));
  return [
    el("div.card", el("div.who", el("h2.hero-name", hero.name), tags), vitals(hero)),
    figures("reserves", hero.reserves),
    figures("pools", hero.pools),
    hero.parts.map(sheetPart),
    el("div.part", el("h2", "Attributes"), figures("attributes", hero.attributes)),
  ];
}

function drawHero() {
  document.body.classList.toggle("playing", Boolean(view.hero));
  byId("hero-tab").textContent = view.hero?.name ?? "My hero";
  fill(byId("hero"), view.hero ? sheet(view.hero) : picker());
}
