// Keeps the parts of a page that are marked data-live up to date. An unchanged page costs a 304.
const POLL_MS = 2500;
const PATIENCE_MS = 10000;
const live = [...document.querySelectorAll("[data-live]")];
const shown = new Map(live.map((part) => [part, part.innerHTML]));
let tag = "";

// The server's page, or null once a banner says why there is none.
export async function fetchPage(address, options) {
  const response = await fetch(address, { redirect: "manual", ...options }).catch(() => null);
  const isLost = !response || response.status >= 500;
  const hasExpired = response?.type === "opaqueredirect";
  document.getElementById("lost").hidden = !isLost;
  document.getElementById("expired").hidden = !hasExpired;
  return isLost || hasExpired ? null : response;
}

export const parsed = (html) => new DOMParser().parseFromString(html, "text/html");

async function refresh() {
  const options = { headers: { "If-None-Match": tag }, signal: AbortSignal.timeout(PATIENCE_MS) };
  const response = await fetchPage(document.querySelector("main").dataset.here, options);
  if (response?.status !== 200) return;
  const page = parsed(await response.text());
  // What one member has typed must not be sent under the name of the next.
  if (page.querySelector("main").dataset.member !== document.querySelector("main").dataset.member) return location.reload();
  tag = response.headers.get("ETag") ?? "";
  document.title = page.title;
  // After a sign-in in another tab, the forms need its token.
  for (const field of document.getElementsByName("csrf")) field.value = page.querySelector("[name=csrf]").value;
  for (const part of live) {
    const fresh = page.getElementById(part.id);
    if (!fresh || fresh.innerHTML === shown.get(part)) continue;
    shown.set(part, fresh.innerHTML);
    const open = [...part.querySelectorAll("details[open]")].map((one) => one.id);
    const wasAtTheEnd = part.scrollHeight - part.scrollTop - part.clientHeight < 60;
    part.replaceChildren(...fresh.childNodes);
    for (const id of open) document.getElementById(id)?.setAttribute("open", "");
    if (wasAtTheEnd) part.scrollTop = part.scrollHeight;
  }
}

// A hidden tab goes on too, at the browser's slower pace, so that its title counts who is waiting.
async function poll() {
  await refresh().catch(() => {});
  setTimeout(poll, POLL_MS);
}

for (const part of live) part.scrollTop = part.scrollHeight;
if (live.length) setTimeout(poll, POLL_MS);
