"use strict";
const STEP_MS = 1400;
const ABSENT = [null, 0, 0, "", "absent"];

function replay(root) {
  const stage = root.querySelector(".stage");
  const frames = JSON.parse(stage.dataset.frames);
  const slider = stage.querySelector("input");
  const play = stage.querySelector(".play");
  const caption = stage.querySelector(".now");
  const story = root.querySelector(".story");
  const lines = [...story.querySelectorAll("[data-frame]")];
  const last = frames.length - 1;
  let timer = null;

  // Each frame holds only what it changed.
  function stancesAt(frame) {
    const stances = [];
    for (const changes of frames.slice(0, frame + 1)) {
      for (const [who, ...stance] of changes) stances[who] = stance;
    }
    return stances;
  }

  function draw(element, [position, physical, stun, label, standing]) {
    element.dataset.standing = standing;
    element.style.setProperty("--at", position ?? "");
    element.style.setProperty("--physical", physical);
    element.style.setProperty("--stun", stun);
    const token = element.querySelector(".token");
    if (token) token.textContent = position ?? "";
    else element.querySelector(".label").textContent = label;
  }

  function tell(frame) {
    for (const line of lines) {
      line.classList.toggle("current", Number(line.dataset.frame) === frame);
      line.classList.toggle("later", Number(line.dataset.frame) > frame);
    }
    const current = lines.filter((line) => line.classList.contains("current"));
    const round = document.createElement("small");
    round.textContent = current[0]?.closest("div").querySelector("h3").textContent ?? "As it begins";
    const words = current.flatMap((line) => [" ", ...line.firstChild.cloneNode(true).childNodes]);
    caption.replaceChildren(round, ...words);
    slider.setAttribute("aria-valuetext", caption.textContent);
    return current[0];
  }

  // A crowd scrolls inside the stage.
  function bringIntoSight(box) {
    const element = box.querySelector(".changed");
    if (!element) return;
    const inner = element.getBoundingClientRect();
    const outer = box.getBoundingClientRect();
    const left = Math.min(0, inner.left - outer.left) + Math.max(0, inner.right - outer.right);
    const top = Math.min(0, inner.top - outer.top) + Math.max(0, inner.bottom - outer.bottom);
    box.scrollBy(left, top);
  }

  function show(wanted) {
    const frame = Math.max(0, Math.min(last, wanted));
    const stances = stancesAt(frame);
    const changed = new Set(frame ? frames[frame].map(([who]) => who) : []);
    slider.value = frame;
    for (const element of stage.querySelectorAll("[data-who]")) {
      const who = Number(element.dataset.who);
      draw(element, stances[who] ?? ABSENT);
      element.classList.toggle("changed", changed.has(who));
    }
    for (const box of stage.querySelectorAll(".lanes, .tracks")) bringIntoSight(box);
    return tell(frame);
  }

  // Only the story's own box ever scrolls, so that the slider stays under the thumb.
  function follow(frame) {
    const line = show(frame);
    story.scrollTop = line ? line.offsetTop - story.clientHeight / 2 : 0;
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    play.textContent = "Play";
  }

  function step(by) {
    follow(slider.valueAsNumber + by);
    if (slider.valueAsNumber === last) pause();
  }

  play.addEventListener("click", () => {
    if (timer) return pause();
    if (slider.valueAsNumber === last) follow(0);
    timer = setInterval(step, STEP_MS, 1);
    play.textContent = "Pause";
  });
  for (const [name, by] of [[".back", -1], [".on", 1]]) {
    stage.querySelector(name).addEventListener("click", () => {
      pause();
      step(by);
    });
  }
  slider.addEventListener("input", () => {
    pause();
    follow(slider.valueAsNumber);
  });
  story.addEventListener("click", (event) => {
    const line = event.target.closest("[data-frame]");
    if (!line) return;
    pause();
    show(Number(line.dataset.frame));
  });
  root.classList.add("live");
  for (const element of stage.querySelectorAll("[hidden]")) element.hidden = false;
  show(0);
}

document.querySelectorAll(".replay").forEach(replay);
