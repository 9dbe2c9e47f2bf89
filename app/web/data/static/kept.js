// What the browser keeps: "local" for as long as it can, and "session" for this tab.
// A frame's own storage may be blocked, so there the widget keeps it, under the shop's origin.
// All of it belongs to one visit. When a visit ends in any tab, every tab drops what it had.
import { randomId } from "./api.js";

export const embedded = document.getElementById("chat").classList.contains("embedded");
const given = new URLSearchParams(location.hash.slice(1));
const isFramed = embedded && parent !== window;
export const fromTheShop = (name) => (isFramed ? JSON.parse(given.get(name) ?? "{}") : {});
export const tellTheShop = (message) => isFramed && parent.postMessage(message, "*");

const known = { local: fromTheShop("local"), session: fromTheShop("session") };
let onEnd = () => {};

function inOwnStorage(where, use) {
  try {
    return use(window[`${where}Storage`]);
  } catch {
    return null;
  }
}

const stored = (where, name) => inOwnStorage(where, (storage) => storage.getItem(`regulars:${name}`));
export const kept = (where, name) => (isFramed ? null : stored(where, name)) ?? known[where][name];

export function keep(where, name, value) {
  known[where][name] = value;
  if (isFramed) tellTheShop({ regulars: "keep", where, name, value });
  else inOwnStorage(where, (storage) => storage.setItem(`regulars:${name}`, value));
  return value;
}

export const keptList = (where, name) => JSON.parse(kept(where, name) || "[]");
export const keepList = (where, name, list) => keep(where, name, JSON.stringify(list));

// The console keeps its forms in the same storage.
const VISITORS = /^regulars:(?:thread:|guest-threads$|draft:|unsent:)/;

function empty(where) {
  known[where] = { token: known[where].token, ended: known[where].ended };
  inOwnStorage(where, (storage) => Object.keys(storage).forEach((key) => VISITORS.test(key) && storage.removeItem(key)));
}

function leave() {
  empty("session");
  known.local = { ended: known.local.ended };
  tellTheShop({ regulars: "end" });
  if (!isFramed) keep("session", "visit", kept("local", "visit") ?? "");
  onEnd();
}

export function endVisit() {
  empty("local");
  inOwnStorage("local", (storage) => storage.setItem("regulars:visit", randomId()));
  leave();
}

// This tab may have been on another page, or in the back button's cache, when the visit ended.
function catchUp() {
  if (!isFramed && (kept("session", "visit") ?? "") !== (kept("local", "visit") ?? "")) leave();
}

export function whenVisitEnds(action) {
  onEnd = action;
}

catchUp();
addEventListener("pageshow", catchUp);
addEventListener("storage", catchUp);
addEventListener("message", ({ source, data }) => isFramed && source === parent && data?.regulars === "kept" && (known.local = data.local));
