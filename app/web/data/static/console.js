// Keeps the parts of a page that are marked data-live up to date, and copies a draft.
const POLL_MS = 2500;
const live = [...document.querySelectorAll("[data-live]")];
const shown = new Map(live.map((part) => [part, part.innerHTML]));

async function refresh() {
  if (document.hidden) return;
  const response = await fetch(location.href).catch(() => null);
  if (!response?.ok) return;
  if (response.redirected) return location.reload();
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const part of live) {
    const fresh = page.getElementById(part.id);
    if (!fresh || fresh.innerHTML === shown.get(part)) continue;
    shown.set(part, fresh.innerHTML);
    const open = [...part.querySelectorAll("details[open]")].map((one) => one.id);
    part.replaceChildren(...fresh.childNodes);
    for (const id of open) document.getElementById(id)?.setAttribute("open", "");
    part.scrollTop = part.scrollHeight;
  }
}

for (const part of live) part.scrollTop = part.scrollHeight;
if (live.length) setInterval(refresh, POLL_MS);

document.getElementById("copy")?.addEventListener("click", async ({ target }) => {
  const reply = document.getElementById("reply");
  reply.select();
  await navigator.clipboard.writeText(reply.value);
  target.textContent = target.dataset.done;
});
