// What the browser keeps: "local" for as long as it can, and "session" for this tab.
// A frame's own storage may be blocked, so there the widget keeps it too, under the shop's origin.
export const embedded = document.getElementById("chat").classList.contains("embedded");
const given = new URLSearchParams(location.hash.slice(1));
const isFramed = embedded && parent !== window;
export const fromTheShop = (name) => (isFramed ? JSON.parse(given.get(name) ?? "{}") : {});
export const tellTheShop = (message) => isFramed && parent.postMessage(message, "*");

const known = { local: fromTheShop("local"), session: fromTheShop("session") };

function inOwnStorage(where, use) {
  try {
    return use(window[`${where}Storage`]);
  } catch {
    return null;
  }
}

export const kept = (where, name) =>
  known[where][name] ?? inOwnStorage(where, (storage) => storage.getItem(`regulars:${name}`));

export function keep(where, name, value) {
  known[where][name] = value;
  inOwnStorage(where, (storage) => storage.setItem(`regulars:${name}`, value));
  tellTheShop({ regulars: "keep", where, name, value });
  return value;
}

export const keptList = (where, name) => JSON.parse(kept(where, name) || "[]");
export const keepList = (where, name, list) => keep(where, name, JSON.stringify(list));
