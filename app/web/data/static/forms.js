// Sends the console's forms: never twice, never by a slip, and not again on a reload.
import { fetchPage, parsed } from "./live.js";
import { isSure } from "./sure.js";
import { dropDraftsInEveryTab, markSent } from "./unsaved.js";

// The page stays, so that a file which is refused is still chosen when its options have been given.
async function upload(form) {
  const body = new FormData(form);
  for (const file of body.getAll("files")) body.append("saved_at", file.lastModified / 1000);
  const response = await fetchPage(form.getAttribute("action"), { method: "POST", body });
  if (!response) return;
  const page = parsed(await response.text());
  const outcome = document.getElementById("outcome");
  for (const part of [outcome, document.getElementById("sources"), form.querySelector("[data-swapped]")]) {
    const fresh = page.getElementById(part.id);
    if (fresh) part.replaceWith(fresh);
  }
  if (!page.getElementById("outcome")) {
    const said = (page.querySelector("[role=alert]:not([hidden])") ?? page.body).textContent;
    outcome.replaceChildren(Object.assign(document.createElement("p"), { className: "card refused", role: "alert", textContent: said }));
  }
  if (response.ok && !body.has("dry_run")) form.elements.files.value = "";
  document.getElementById("outcome").scrollIntoView({ block: "center" });
}

function questionFor(form, button) {
  const isTyped = [...form.querySelectorAll("textarea")].some((field) => field.value.trim());
  const { sure, sureIfTyped } = button?.dataset ?? {};
  return sure ?? (isTyped ? sureIfTyped : undefined);
}

let agreed = null;
document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (form.method !== "post") return;
  // With the server lost, the browser would leave the page for its own error.
  const isLost = document.querySelector("[data-live]") && !document.getElementById("lost").hidden;
  if (form.ariaBusy === "true" || isLost) return event.preventDefault();
  const question = agreed === submitter ? undefined : questionFor(form, submitter);
  agreed = null;
  if (question) {
    event.preventDefault();
    // A live part may be drawn again meanwhile, so a copy of the button does the sending.
    const copy = Object.assign(submitter.cloneNode(), { hidden: true });
    if (!(await isSure(question))) return;
    agreed = form.appendChild(copy);
    return form.requestSubmit(copy);
  }
  form.ariaBusy = true;
  if (form.id === "sign-out") return dropDraftsInEveryTab();
  markSent(form);
  if ("upload" in form.dataset) {
    event.preventDefault();
    await upload(form).finally(() => (form.ariaBusy = false));
  }
});
addEventListener("pageshow", () => [...document.forms].forEach((form) => (form.ariaBusy = false)));

// A reload must neither send a form again nor repeat its message.
if (document.querySelector("[data-done], [data-posted]")) history.replaceState(null, "", document.querySelector("main").dataset.here);
