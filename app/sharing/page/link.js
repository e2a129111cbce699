// The line to the game master's app. It mends itself after sleep, a lost signal or a restart.

const BASE = location.pathname.replace(/\/?$/, "/");
const PING_MS = 10000;
const PATIENCE_MS = 4000;
let socket = null;
let failures = 0;
let retry, deadline;

// The secret by which the app knows this phone. Where nothing can be stored, it lasts until a reload.
function identity() {
  const random = crypto.getRandomValues(new Uint8Array(16));
  const fresh = Array.from(random, (byte) => byte.toString(16).padStart(2, "0")).join("");
  try {
    localStorage.skyrunePhone ??= fresh;
    return localStorage.skyrunePhone;
  } catch {
    return fresh;
  }
}

const PHONE = identity();

function send(message) {
  if (socket?.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify(message));
  return true;
}

function expectAnswer() {
  deadline ??= setTimeout(lost, PATIENCE_MS);
}

function hear(news) {
  const first = !view.fight;
  const hadHero = Boolean(view.hero);
  const hadRoll = view.roll && !entry.sent;
  for (const part of Object.keys(view)) if (part in news) view[part] = news[part];
  if (!view.fight) return;
  if ("fight" in news || "hero" in news) drawFight();
  if ("story" in news) drawStory();
  if ("hero" in news || "heroes" in news) drawHero();
  if ("roll" in news || news.notice) enter({ sent: false });
  if (news.notice) toast(news.notice);
  else if (news.rolled) showRolled(news.rolled);
  else if (hadRoll && !view.roll) toast("Your game master has dealt with that roll.");
  if (first) showTab(view.hero || wide.matches ? "fight" : "hero");
  else if (hadHero && !view.hero) showTab("hero");
}

function connect() {
  socket = new WebSocket(`ws://${location.host}${BASE}live`);
  socket.onopen = () => send({ do: "hello", phone: PHONE });
  socket.onclose = lost;
  socket.onmessage = ({ data }) => {
    clearTimeout(deadline);
    deadline = null;
    failures = 0;
    byId("offline").hidden = true;
    hear(JSON.parse(data));
  };
  expectAnswer();
}

function hangUp() {
  clearTimeout(retry);
  clearTimeout(deadline);
  deadline = null;
  if (socket) {
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
  }
  socket = null;
}

function warn(text) {
  byId("offline").textContent = text;
  byId("offline").hidden = false;
}

async function lost() {
  hangUp();
  // A roll's number means nothing on another connection.
  view.roll = null;
  drawRoll();
  warn("Out of touch with the game master. Trying again…");
  failures += 1;
  retry = setTimeout(connect, Math.min(2000, 250 * failures));
  const page = await fetch(BASE).catch(() => null);
  if (page?.status === 404) {
    hangUp();
    warn("This link no longer works. Ask your game master for the new one.");
  }
}

function checkLine() {
  if (send({ do: "ping" })) expectAnswer();
}

addEventListener("resize", fitOrder);
setInterval(checkLine, PING_MS);
document.addEventListener("visibilitychange", () => document.hidden || checkLine());
for (const tab of document.querySelectorAll("nav button")) {
  tab.addEventListener("click", () => showTab(tab.dataset.tab));
}
byId("toast").addEventListener("click", () => (byId("toast").hidden = true));
byId("latest").addEventListener("click", () => showTab("story"));
connect();
