// What everyone sees: the banner, the order, the sky and the story.

const isMine = (who) => who.side === "party" && who.name === view.hero?.name;

function bannerFor(order) {
  const acting = order.find((who) => who.acting);
  const next = order.find((who) => who.next);
  const awaited = order.filter((who) => who.rolling).sort((one, other) => isMine(other) - isMine(one));
  const rolling = awaited.map((who) => (isMine(who) ? "you" : who.name));
  const aside = rolling.length ? `Waiting for ${new Intl.ListFormat("en-GB").format(rolling)} to roll` : next && `Next: ${next.name}`;
  if (!acting) return ["idle", "", aside];
  if (isMine(acting)) return ["yours", "Your turn", aside];
  if (next && isMine(next)) return ["soon", "You are next", rolling.length ? aside : `Now: ${acting.name}`];
  return [acting.side, `${acting.name}'s turn`, aside];
}

function drawBanner() {
  const { title, round, order } = view.fight;
  const [kind, text, aside] = bannerFor(order);
  const banner = byId("banner");
  if (kind === "yours" && banner.className !== "yours") buzz([120, 60, 120]);
  banner.className = kind;
  banner.hidden = kind === "idle" && !aside;
  fill(banner, text && el("b", text), el("span", aside));
  byId("title").textContent = title;
  byId("round").textContent = round ? `Round ${round}` : "";
  document.title = kind === "yours" || kind === "soon" ? `${text} · ${title}` : title;
}

function orderRow(who) {
  const health = (!who.tracks || who.down) && el(`span.health.${who.health.replaceAll(" ", "-")}`, who.health);
  const tags = el(
    "span.tags",
    isMine(who) && el("span.tag.you", "you"),
    who.rolling && el("span.tag.rolling", "rolling"),
    who.exposed && el("span.tag", "exposed"),
    who.helm && el("span.tag.faint", "helm"),
    who.tracks && hindrances(who),
  );
  const height = who.position !== null && el("span.position", `↑${who.position}`);
  const head = el("div.who", el("span.sign", SIGNS[who.side]), el("span.name", who.name), tags, health, height);
  const row = el(`li.${who.side}`, head, who.tracks && vitals(who, { brief: true }));
  return mark(row, { acting: who.acting, down: who.down });
}

function flyer(who, order) {
  const crew = order.filter((each) => each.aboard === who.name);
  const chip = el(
    `span.flyer.${who.side}`,
    el("b", `${SIGNS[who.side]} ${who.name}`),
    who.exposed && el("small.warm", "exposed"),
    crew.length > 0 && el("small", crew.map((each) => each.name).join(", ")),
  );
  return mark(chip, { acting: [who, ...crew].some((each) => each.acting), down: who.down });
}

function drawSky() {
  const { order, top } = view.fight;
  const free = order.filter((who) => !who.aboard && who.health !== "dead");
  const highest = Math.max(top, ...free.map((who) => who.position ?? 0));
  const rung = (position) => {
    const here = free.filter((who) => who.position === position);
    const label = el("span.height", position ?? "ground");
    const row = el("div.rung", label, el("span.flyers", here.map((who) => flyer(who, order))));
    return mark(row, { ground: position === null, vacant: here.length === 0 });
  };
  const airborne = free.some((who) => who.position !== null);
  byId("sky-panel").hidden = byId("sky-tab").hidden = !airborne;
  if (!airborne && document.body.dataset.tab === "sky") showTab("fight");
  fill(byId("sky"), airborne && [times(highest + 1, (place) => rung(highest - place)), rung(null)]);
}

// A TV has nobody to scroll it, so there a long order shrinks, and then follows the turn.
function fitOrder() {
  const list = byId("order");
  list.style.zoom = "";
  if (!wide.matches) return;
  for (const zoom of [0.9, 0.8, 0.7]) {
    if (list.scrollHeight > list.clientHeight) list.style.zoom = zoom;
  }
  list.querySelector(".acting")?.scrollIntoView({ block: "nearest" });
}

function drawFight() {
  const { order } = view.fight;
  drawBanner();
  drawSky();
  fill(byId("order"), order.length ? order.map(orderRow) : el("li.nothing", "Nobody is here yet."));
  fitOrder();
}

function told(phrases) {
  return phrases.map(({ tone, parts }) => [
    el(`span.phrase.tone-${tone}`, parts.map(([text, tag]) => el(`span.${tag}`, text))),
    " ",
  ]);
}

function drawStory() {
  const entries = view.story.map((phrases) => el("li", told(phrases)));
  fill(byId("story"), entries.length ? entries : el("li.nothing", "Nothing has happened yet."));
  fill(byId("latest"), view.story.length > 0 && told(view.story[0]));
}
