// The chat page. The server holds the conversation. The browser keeps which one is open, what is
// being typed, and each message until the server has answered it.
import { Api, randomId } from "./api.js";
import { drawChildren, followingTheEnd, scrollToTheEnd } from "./drawing.js";
import { button, byId, element, failureWords, messageElement, t } from "./elements.js";
import { awaitsDeletion, deleteEnded, endThreads } from "./ending.js";
import { embedded, endVisit, fromTheShop, keep, keepList, kept, keptList, tellTheShop, whenVisitEnds } from "./kept.js";
import { dress } from "./look.js";
import { showHistory, showMemory } from "./panels.js";
import { choose, dropPhotos, hasPhotos, photoElement, takePhotos } from "./photos.js";
import { isSure } from "./sure.js";

const POLL_MS = 2500;
const POLLS_WHEN_IDLE = 4;
const GUEST_THREADS_KEPT = 5;
const input = byId("message");
// `customer` is undefined until the server has said who they are, and null for a guest.
let api, customer, threadId;
let conversation = { messages: [] }, unsent = [];
// The exchange that is under way, and what is said below the conversation when something has failed.
let exchange, notice;
let busy = false, isShown = true, polls = 0, sent = 0;

// The photos of unsent messages, by key. They are too large to keep beyond the page.
const files = new Map();

const theirs = (name) => `${name}:${customer ?? ""}`;
const guestThreads = () => (customer ? [] : keptList("local", "guest-threads"));
const wordsOf = (text) => text.replace(/\n?📷.*/g, "");
const timesSaid = (words) => conversation.messages.filter(({ role, text }) => role === "user" && wordsOf(text) === words).length;

const holderOf = (token) => token.replace(/\.\d+\.\w+$/, "");

// The widget gives its token anew on each page, so that signing out of the shop signs out here.
// On the page itself, a token for somebody else, or an empty one, ends the last customer's visit.
function givenToken() {
  // It is not decoded, since the %40 of an email is part of what the shop has signed.
  const given = location.hash.match(/[#&]token=([^&]*)/)?.[1] ?? null;
  if (embedded) return given;
  if (given !== null) {
    history.replaceState(null, "", location.pathname + location.search);
    const last = kept("local", "customer");
    keep("local", "customer", holderOf(keep("session", "token", given)));
    if (last && last !== holderOf(given)) endVisit();
  }
  const token = kept("session", "token") ?? byId("demo")?.value ?? "";
  const isDemo = token.startsWith("demo.");
  const isCurrent = isDemo ? byId("demo") : holderOf(token) === (kept("local", "customer") ?? holderOf(token));
  return keep("session", "token", isCurrent ? token : "");
}

// Leaves nothing of the last person on the page. What is still on its way for them is then ignored.
function begin(token) {
  api.abandon();
  [threadId, conversation, unsent, exchange, notice, input.value] = [null, { messages: [] }, [], null, null, ""];
  files.clear();
  dropPhotos();
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
  for (const id of ["messages", "standing", "memories", "threads", "link-code"]) byId(id)?.replaceChildren();
  for (const id of ["open-memory", "open-history", "end", "news"]) byId(id).hidden = true;
  return signIn(token);
}

const askWho = () => api.call("GET", `me?${new URLSearchParams(guestThreads().map((id) => ["thread_id", id]))}`);

async function signIn(token) {
  [api, customer] = [new Api(token), undefined];
  if (byId("demo")) byId("demo").value = token;
  setBusy(true);
  const own = api;
  await deleteEnded();
  if (api !== own) return;
  try {
    const { customer_id, unread = [] } = await askWho();
    customer = customer_id;
    for (const id of ["open-memory", "open-history"]) byId(id).hidden = !customer;
    input.value ||= kept("session", theirs("draft")) ?? "";
    unsent = keptList("session", theirs("unsent"));
    await openThread(kept("local", theirs("thread")) || unread[0]);
    showNews(unread);
    if (customer) api.call("GET", "memories").then(({ on }) => (byId("remembers").hidden = !on), () => {});
    else byId("remembers").hidden = true;
  } catch (error) {
    if (customer === undefined) return showNotice(failure(error, t.unreachable, () => signIn(token)));
  }
  setBusy(false);
  // The page was left while this was on its way. Sending it again is no second turn.
  const interrupted = unsent.find((one) => one.threadId === threadId && one.status === undefined);
  if (interrupted) deliver(interrupted);
}

async function openThread(id) {
  setThread(id);
  [conversation, notice] = [{ messages: [] }, null];
  draw();
  if (id) await load();
}

function setThread(id) {
  threadId = keep("local", theirs("thread"), id ?? "") || null;
  if (id && !customer) keepList("local", "guest-threads", [...new Set([id, ...guestThreads()])].slice(0, GUEST_THREADS_KEPT));
  byId("end").hidden = !guestThreads().length;
}

async function load() {
  const [asked, sentBefore] = [threadId, sent];
  const found = await api.call("GET", `threads/${encodeURIComponent(asked)}`).catch((error) => {
    if (error.status !== 404) throw error;
  });
  if (asked !== threadId || sentBefore !== sent) return;
  if (!found && !customer && conversation.messages.length) return dropThread(asked);
  // A thread whose first message has failed is not on the server yet.
  if (!found) return unsent.some((one) => one.threadId === asked) || openThread(null);
  if (found.messages.at(-1)?.id !== conversation.messages.at(-1)?.id) notice = null;
  conversation = found;
  draw();
}

// A guest's conversation has been ended somewhere else, or has expired.
function dropThread(id, draft = "") {
  keepList("local", "guest-threads", guestThreads().filter((one) => one !== id));
  setDraft(draft);
  setUnsent(unsent.filter((one) => one.threadId !== id));
  setThread(null);
  return begin(api.token);
}

function draw() {
  // A message that failed in a conversation which has since been left could not be found again.
  for (const one of unsent.filter((one) => one.threadId !== threadId && one.threadId !== exchange?.threadId)) giveBack(one);
  // One that failed on its way back has arrived all the same.
  setUnsent(unsent.filter((one) => one.threadId !== threadId || timesSaid(one.words) <= one.saidBefore));
  const failed = unsent.filter((one) => one.threadId === threadId && one.status !== undefined);
  const parts = [
    ...conversation.messages.map(messagePart),
    ...failed.map((one) => ({ key: one.key, make: () => unsentElement(one) })),
    ...(exchange?.threadId === threadId ? exchange.parts : []),
  ];
  followingTheEnd(() => {
    drawChildren(byId("messages"), parts);
    byId("welcome").hidden = parts.length > 0;
    drawStanding();
  });
}

// The customer's own message is shown before the server has given it an id, so it goes by its words.
function messagePart(message) {
  const { id, role, text, photos = [] } = message;
  const key = JSON.stringify(role === "user" ? [wordsOf(text).trim(), photos.length] : [id, text]);
  return { key, make: () => shown(message) };
}

function shown(message) {
  const fetchIt = async (id) => (await api.fetch("GET", `photos/${id}?${new URLSearchParams({ thread_id: threadId })}`)).blob();
  return messageElement(message, rate, (message.photos ?? []).map((photo) => photoElement(photo, fetchIt)));
}

function unsentElement(message) {
  const said = shown({ role: "user", text: message.words, photos: files.get(message.key) });
  said.classList.add("unsent");
  said.append(failure(message, t.failed, () => busy || deliver(message)));
  return said;
}

const answerLabel = (pending, yes) => (yes ? pending.confirm_label : pending.decline_label);

function answerButtons(pending) {
  const buttons = [true, false].map((yes) => button(answerLabel(pending, yes), yes ? "primary" : "", () => decide(pending, yes)));
  return element("div", { className: "buttons", lang: pending.language }, buttons);
}

function drawStanding() {
  const { pending, with_staff } = exchange?.threadId === threadId ? {} : conversation;
  const line = (className, words) => ({ key: words, make: () => element("p", { className }, words) });
  const parts = [
    pending && { key: pending.id, make: () => answerButtons(pending) },
    with_staff && line("faint", t.with_staff),
    awaitsDeletion() && line("refusal", t.not_deleted),
    notice && { key: notice.textContent, make: () => notice },
  ];
  drawChildren(byId("standing"), parts.filter(Boolean));
}

function showNotice(paragraph) {
  notice = paragraph;
  drawStanding();
  scrollToTheEnd();
}

function showNews(unread = []) {
  const [elsewhere] = unread.filter((id) => id !== threadId);
  byId("news").hidden = !elsewhere;
  byId("open-news").onclick = () => openThread(elsewhere).then(() => showNews(unread.filter((id) => id !== elsewhere)), showFailure);
}

const failure = (error, words, retry) =>
  element("p", { className: "refusal" }, `${failureWords(error, words)} `, retry && button(t.retry, "", retry));
const showFailure = (error) => showNotice(failure(error, t.unreachable));
const rate = (id, helpful) => api.call("POST", "feedback", { thread_id: threadId, reply_id: id, helpful });
const setUnsent = (list) => keepList("session", theirs("unsent"), (unsent = list));
const setDraft = (words) => (input.value = keep("session", theirs("draft"), words));

// Puts an unsent message back in the box, before anything that has been typed since.
function giveBack({ key, words, hadPhotos }, why) {
  const photos = files.get(key) ?? [];
  setUnsent(unsent.filter((one) => one.key !== key));
  setDraft([words, input.value].filter(Boolean).join("\n"));
  if (hadPhotos) choose(photos, photos.length ? why : t.photo_lost);
}

function send(words) {
  if (busy || !(words.trim() || hasPhotos())) return false;
  if (!threadId) setThread(randomId());
  const [key, photos] = [randomId(), takePhotos()];
  files.set(key, photos);
  deliver({ words, threadId, key, hadPhotos: photos.length > 0, saidBefore: timesSaid(words) });
  return true;
}

async function deliver({ status, ...message }) {
  const others = () => unsent.filter(({ key }) => key !== message.key);
  const photos = files.get(message.key) ?? [];
  if (message.hadPhotos && !photos.length) {
    giveBack(message);
    return draw();
  }
  setUnsent([...others(), message]);
  const error = await turn(message.words, (...listeners) => api.chat(message.threadId, message.words, photos, message.key, ...listeners), photos);
  if (error?.status === 404 && !customer) return dropThread(message.threadId, message.words);
  if (photos.length && [413, 422].includes(error?.status)) giveBack(message, t.bad_photo);
  else setUnsent(error ? [...others(), { ...message, status: error.status ?? 0 }] : others());
  draw();
}

async function decide(pending, yes) {
  if (busy) return;
  const decision = { thread_id: threadId, change_id: pending.id, yes };
  const error = await turn(answerLabel(pending, yes), () => api.call("POST", "confirm", decision));
  draw();
  if (!error) return;
  if (![409, 422].includes(error.status)) return showNotice(failure(error, t.failed));
  await load().catch(() => {});
  showNotice(element("p", { className: "faint" }, t.already_answered));
}

// Shows one exchange as it happens, and gives what went wrong, if anything did. The caller draws the outcome.
async function turn(words, ask, photos) {
  const [asked, said] = [threadId, { role: "user", text: words, photos }];
  const waiting = messageElement({ role: "assistant", text: "" });
  const parts = [messagePart(said), ...(conversation.with_staff ? [] : [{ key: "waiting", make: () => waiting }])];
  [exchange, notice] = [{ threadId, parts }, null];
  sent += 1;
  // The button that was pressed is about to go, or to be disabled.
  if (document.hasFocus()) input.focus();
  setBusy(true);
  draw();
  scrollToTheEnd();
  try {
    const onText = (text) => followingTheEnd(() => waiting.firstChild.append(text));
    const onDoing = (activity) => (waiting.firstChild.dataset.doing = t[`doing_${activity}`]);
    const { reply, ...standing } = await ask(onText, onDoing);
    if (asked === threadId) conversation = { ...standing, messages: [...conversation.messages, said, ...(reply ? [reply] : [])] };
  } catch (error) {
    return error;
  } finally {
    exchange = null;
    setBusy(false);
  }
}

function setBusy(now) {
  busy = byId("send").disabled = now;
  byId("messages").ariaBusy = now;
}

async function end() {
  if (await isSure(t.end_sure)) endThreads(new Set([threadId, ...guestThreads()].filter(Boolean)));
}

// Staff may answer any ticket, in any conversation, so an idle page still looks now and then.
async function poll(isDue = ++polls % POLLS_WHEN_IDLE === 0) {
  if (document.hidden || !isShown) return;
  if (customer === undefined) return isDue && signIn(api.token);
  if (busy) return;
  if (threadId && (isDue || conversation.with_staff)) await load();
  if (isDue) await deleteEnded().then(drawStanding);
  if (isDue && (customer || guestThreads().length)) showNews((await askWho()).unread);
}

byId("compose").onsubmit = (event) => {
  event.preventDefault();
  if (send(input.value)) setDraft("");
};
input.oninput = () => customer !== undefined && keep("session", theirs("draft"), input.value);
input.onkeydown = (event) => {
  // Enter also picks a word in a Chinese input method.
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
  event.preventDefault();
  byId("compose").requestSubmit();
};
dress(fromTheShop("look"));
for (const one of document.querySelectorAll(".tries button")) one.onclick = () => send(one.textContent);
byId("new").onclick = () => customer !== undefined && (openThread(null), input.focus());
byId("end").onclick = end;
byId("open-history").onclick = () => showHistory(api, (id) => openThread(id).catch(showFailure)).catch(showFailure);
byId("open-memory").onclick = () =>
  showMemory(api, { onChange: () => threadId && load(), onErase: endVisit }).catch(showFailure);
byId("demo")?.addEventListener("change", ({ target }) => begin(keep("session", "token", target.value)));
addEventListener("online", () => poll(true).catch(() => {}));
addEventListener("hashchange", () => begin(givenToken()));
if (embedded) {
  const leave = () => tellTheShop("regulars:close");
  byId("leave").onclick = leave;
  addEventListener("keydown", ({ key }) => key === "Escape" && !document.querySelector("dialog[open]") && leave());
  addEventListener("focus", () => document.activeElement === document.body && input.focus());
  addEventListener("message", ({ source, data }) => {
    if (source !== parent || data?.regulars !== "shown") return;
    isShown = data.open;
    if (customer !== undefined) poll(true).catch(() => {});
  });
  tellTheShop({ regulars: "ready" });
}

const firstToken = givenToken();
whenVisitEnds(() => begin(givenToken()));
await signIn(firstToken);
setInterval(() => poll().catch(() => {}), POLL_MS);
