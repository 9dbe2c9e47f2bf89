// The chat page. The server holds the conversation; the browser keeps only which one is open.
import { Api, randomId } from "./api.js";
import { button, byId, element, messageElement, t } from "./elements.js";
import { showHistory, showMemory } from "./panels.js";

const POLL_MS = 2500;
const POLLS_WHEN_IDLE = 8;
const embedded = byId("chat").classList.contains("embedded");
const input = byId("message");
let api, customer, threadId, lastSeen;
let busy = false, withStaff = false, polls = 0, sent = 0;

// Storage throws in a frame where the browser blocks third parties.
function kept(where, name, value) {
  try {
    if (value !== undefined) window[where].setItem(`regulars:${name}`, value);
    return window[where].getItem(`regulars:${name}`);
  } catch {
    return value ?? null;
  }
}

// The widget gives its token anew on each page, so that signing out of the shop signs out here.
function givenToken() {
  const given = new URLSearchParams(location.hash.slice(1)).get("token");
  if (embedded) return given;
  if (given) history.replaceState(null, "", location.pathname + location.search);
  const token = kept("sessionStorage", "token", given ?? undefined);
  if (byId("demo")) return token ?? byId("demo").value;
  return token?.startsWith("demo.") ? null : token;
}

async function signIn(token) {
  api = new Api(token);
  if (byId("demo")) byId("demo").value = token;
  customer = (await api.call("GET", "me")).customer_id;
  for (const id of ["open-memory", "open-history"]) byId(id).hidden = !customer;
  await openThread(kept("localStorage", `thread:${customer ?? ""}`));
  byId("remembers").hidden = !(customer && (await api.call("GET", "memories")).on);
}

async function openThread(id) {
  threadId = id || null;
  kept("localStorage", `thread:${customer ?? ""}`, id ?? "");
  lastSeen = null;
  draw({ messages: [] });
  if (id) await load();
}

async function load() {
  const [asked, sentBefore] = [threadId, sent];
  const found = await api.call("GET", `threads/${encodeURIComponent(asked)}`).catch((error) => {
    if (error.status !== 404) throw error;
  });
  if (asked !== threadId || sentBefore !== sent) return;
  if (!found) return openThread(null);
  const state = JSON.stringify([found.messages.map(({ text }) => text), found.pending, found.with_staff]);
  if (state !== lastSeen) draw(found);
  lastSeen = state;
}

function draw(conversation) {
  const unsent = conversation.thread_id ? byId("messages").querySelectorAll(".unsent") : [];
  byId("messages").replaceChildren(...conversation.messages.map((one) => messageElement(one, rate)), ...unsent);
  byId("welcome").hidden = conversation.messages.length > 0;
  drawStanding(conversation);
}

function drawStanding({ pending, with_staff }) {
  withStaff = Boolean(with_staff);
  const decide = (yes) => () => turn(yes ? t.confirm : t.decline, () =>
    api.call("POST", "confirm", { thread_id: threadId, change_id: pending.id, yes }));
  const buttons = pending && [button(t.confirm, "primary", decide(true)), button(t.decline, "", decide(false))];
  showUnder(
    buttons && element("div", { className: "buttons" }, buttons),
    withStaff && element("p", { className: "faint" }, t.with_staff));
}

function showUnder(...parts) {
  byId("standing").replaceChildren(...parts.filter(Boolean));
  byId("scroll").scrollTop = byId("scroll").scrollHeight;
}

const showFailure = (error) => showUnder(failure(error));

function failure(error, retry) {
  const words = { 401: t.signed_out, 429: t.too_fast }[error.status] ?? t.failed;
  return element("p", { className: "refusal" }, `${words} `, retry && button(t.retry, "", retry));
}

const rate = (id, helpful) => api.call("POST", "feedback", { thread_id: threadId, reply_id: id, helpful });

function send(words) {
  if (busy || !words.trim()) return false;
  if (!threadId) threadId = kept("localStorage", `thread:${customer ?? ""}`, randomId());
  const key = randomId();
  turn(words, (onText) => api.chat(threadId, words, key, onText));
  return true;
}

async function turn(words, ask) {
  const [asked, said] = [threadId, messageElement({ role: "user", text: words })];
  const waiting = messageElement({ role: "assistant", text: "" });
  setBusy(true);
  sent += 1;
  byId("welcome").hidden = true;
  byId("messages").append(said, ...(withStaff ? [] : [waiting]));
  showUnder();
  try {
    const answer = await ask((text) => (waiting.firstChild.append(text), showUnder()));
    if (asked !== threadId) return;
    if (answer.reply) byId("messages").append(messageElement(answer.reply, rate));
    waiting.remove();
    drawStanding(answer);
  } catch (error) {
    waiting.remove();
    said.classList.add("unsent");
    said.append(failure(error, () => busy || (said.remove(), turn(words, ask))));
    showUnder();
  } finally {
    setBusy(false);
    input.focus();
  }
}

function setBusy(now) {
  busy = byId("send").disabled = now;
  byId("messages").ariaBusy = now;
}

// Staff may answer an ordinary ticket too, so an idle page still looks now and then.
function poll() {
  polls += 1;
  const due = withStaff || polls % POLLS_WHEN_IDLE === 0;
  if (due && threadId && !busy && !document.hidden) load().catch(() => {});
}

byId("compose").onsubmit = (event) => {
  event.preventDefault();
  if (send(input.value)) input.value = "";
};
input.onkeydown = (event) => {
  // Enter also picks a word in a Chinese input method.
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
  event.preventDefault();
  byId("compose").requestSubmit();
};
for (const one of document.querySelectorAll(".tries button")) one.onclick = () => send(one.textContent);
byId("new").onclick = () => (openThread(null), input.focus());
byId("open-history").onclick = () => showHistory(api, openThread).catch(showFailure);
byId("open-memory").onclick = () =>
  showMemory(api, { onChange: () => threadId && load(), onErase: () => openThread(null) }).catch(showFailure);
byId("demo")?.addEventListener("change", ({ target }) => signIn(kept("sessionStorage", "token", target.value)));
if (embedded) {
  const leave = () => parent.postMessage("regulars:close", "*");
  byId("leave").onclick = leave;
  addEventListener("keydown", ({ key }) => key === "Escape" && !document.querySelector("dialog[open]") && leave());
  addEventListener("focus", () => document.activeElement === document.body && input.focus());
}

setBusy(true);
await signIn(givenToken()).catch(showFailure);
setBusy(false);
setInterval(poll, POLL_MS);
