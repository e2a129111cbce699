"use strict";
// What every part of the page is made of. Text only ever becomes a text node, so no name can be markup.

const view = { fight: null, story: [], heroes: [], hero: null, roll: null };
const SIGNS = { party: "◆", foes: "▲", neutral: "◇" };
const MOST_BOXES = 40; // A longer track is drawn as one bar.

const wide = matchMedia("(min-width: 900px)");
const byId = (id) => document.getElementById(id);
const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;
const times = (count, make) => Array.from({ length: count }, (_, place) => make(place));
const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

// `el("li.row.party", …)` makes an element with those classes. Empty children are left out.
function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.className = classes.join(" ");
  element.append(...present(children));
  return element;
}

function fill(element, ...children) {
  element.replaceChildren(...present(children));
}

function button(selector, press, ...children) {
  const element = el(`button${selector}`, ...children);
  element.addEventListener("click", press);
  return element;
}

function mark(element, classes) {
  for (const [name, on] of Object.entries(classes)) element.classList.toggle(name, Boolean(on));
  return element;
}

// `marks` counts the filled boxes by kind, worst first.
function boxes(count, marks) {
  const cells = Math.min(count, MOST_BOXES);
  const kinds = Object.entries(marks).flatMap(([kind, filled]) =>
    times(Math.min(cells, Math.ceil((filled * cells) / count)), () => kind),
  );
  const strip = el("span.boxes", times(cells, (place) => el(`i.${kinds[place] ?? "empty"}`)));
  return mark(strip, { solid: count > MOST_BOXES });
}

function track({ name, boxes: count, marks }) {
  const filled = Object.values(marks).reduce((sum, each) => sum + each, 0);
  return el("div.track", el("span.label", name), boxes(count, marks), el("span.count", `${filled}/${count}`));
}

function runeHeat({ rune, grace, heat, timers }) {
  return el(
    "div.track.rune",
    el("span.label", rune),
    el("span.gauge", boxes(grace[1], { grace: grace[0] }), boxes(heat[1], { heat: heat[0] })),
    el("span.timers", timers.map(([text, ink]) => el(`span.${ink}`, text))),
  );
}

function hindrances(who) {
  return [
    who.penalty > 0 && el("span.tag.hot", `−${counted(who.penalty, "die", "dice")}`),
    who.pain > 0 && el("span.tag.hot", `pain ${who.pain}`),
    who.conditions.map((name) => el("span.tag", name)),
  ];
}

// Side by side, two tracks have room only for their initials.
function vitals(who, { brief = false } = {}) {
  const shortened = (each) => (brief && who.tracks.length > 1 ? { ...each, name: each.name[0] } : each);
  return el("div.vitals", el("div.tracks", who.tracks.map(shortened).map(track)), who.heat.map(runeHeat));
}

let toastTimer;

function toast(...children) {
  const element = byId("toast");
  fill(element, children);
  element.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (element.hidden = true), 8000);
}

function buzz(pattern) {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(pattern);
}

function showTab(name) {
  document.body.dataset.tab = name;
  for (const tab of document.querySelectorAll("nav button")) {
    tab.setAttribute("aria-current", tab.dataset.tab === name);
  }
  document.querySelector("main").scrollTop = 0;
}
