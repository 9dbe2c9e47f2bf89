// Keeps what a member has typed and not saved, in this tab, and marks it as not saved.
// A form takes part by holding the note that `kept` in parts.html writes. Its draft has the fields
// that were changed, and the version that they were changed from, by which the server tells a stale form.
import { isSure } from "./sure.js";

const { member, here } = document.querySelector("main").dataset;
const PREFIX = `regulars-console:${JSON.stringify(member)}:`;
const SIGNED_OUT = `${PREFIX}signed-out`;
const address = new URL(here, location);
const thisPage = `${address.pathname} ${address.searchParams.get("id") ?? ""}`;

const read = (key) => JSON.parse(sessionStorage.getItem(key));
const write = (key, draft) => sessionStorage.setItem(key, JSON.stringify(draft));
const allKeys = () => Object.keys(sessionStorage).filter((key) => key.startsWith(PREFIX));
const noteOf = (form) => form.querySelector("[data-kept]");
const keyOf = (form) => PREFIX + noteOf(form).dataset.kept;

const fieldsOf = (form) => [...form.querySelectorAll("textarea, select, input:not([type=hidden])")];
const propertyOf = (field) => (field.type === "checkbox" ? "checked" : "value");
const valueOf = (field) => field[propertyOf(field)];
const valuesOf = (fields) => Object.fromEntries(fields.map((field) => [field.name, valueOf(field)]));

function servedValueOf(field) {
  if (field.options) return (field.querySelector("[selected]") ?? field.options[0]).value;
  if (field.type === "checkbox") return field.defaultChecked;
  return field.type === "textarea" ? field.defaultValue : field.defaultValue.replace(/[\r\n]/g, "");
}

const isChanged = (field) => valueOf(field) !== servedValueOf(field);

function watch(form) {
  const [note, key, fields] = [noteOf(form), keyOf(form), fieldsOf(form)];
  const versions = [...note.querySelectorAll("input")];
  const servedVersions = valuesOf(versions);
  // The server shows the note when it fills the form with text that it refused or suggests.
  const wasServedUnsaved = !note.hidden;

  function fill(some, values) {
    for (const field of some) if (field.name in values) field[propertyOf(field)] = values[field.name];
  }

  function keep() {
    const changed = fields.filter((field) => wasServedUnsaved || isChanged(field));
    for (const field of fields) field.classList.toggle("changed", changed.includes(field));
    note.hidden = !changed.length;
    if (changed.length) return write(key, { page: thisPage, at: Date.now(), values: valuesOf(changed), versions: valuesOf(versions) });
    fill(versions, servedVersions);
    sessionStorage.removeItem(key);
  }

  const draft = read(key);
  if (draft && !wasServedUnsaved) {
    fill(fields.filter((field) => !isChanged(field)), draft.values); // they may have typed before this ran
    fill(versions, draft.versions);
  }
  keep();
  if (!note.hidden) form.closest("details")?.setAttribute("open", "");
  form.autocomplete = "off"; // or the Back button would put text back with no note
  form.addEventListener("input", keep);
  offerToDiscard(note, key);
}

// Shows a draft whose form has gone from this page, such as the edit of an answer that a colleague removed.
function showWithoutForm(key) {
  const texts = Object.values(read(key).values).filter((value) => typeof value === "string" && value.trim());
  if (!texts.length) return;
  const note = document.getElementById("left-over").content.firstElementChild.cloneNode(true);
  note.querySelector(".note").textContent = texts.join("\n");
  document.querySelector("main h1").after(note);
  offerToDiscard(note, key);
}

function offerToDiscard(note, key) {
  const link = note.querySelector("a");
  link.addEventListener("click", async (event) => {
    event.preventDefault();
    if (!(await isSure(link.dataset.sure))) return;
    sessionStorage.removeItem(key);
    location.replace(link.href);
  });
}

// A draft ends when the page after its form says "done", or when its member has signed out in any tab.
function dropFinishedDrafts() {
  const isDone = Boolean(document.querySelector("[data-done]"));
  const signedOutAt = Number(localStorage.getItem(SIGNED_OUT));
  for (const key of allKeys()) {
    const { isSent, ...draft } = read(key);
    if ((isSent && isDone) || draft.at <= signedOutAt) sessionStorage.removeItem(key);
    else write(key, draft);
  }
}

export function markSent(form) {
  const draft = noteOf(form) && read(keyOf(form));
  if (draft) write(keyOf(form), { ...draft, isSent: true });
}

export function dropDraftsInEveryTab() {
  localStorage.setItem(SIGNED_OUT, Date.now());
  dropFinishedDrafts();
}

addEventListener("storage", ({ key }) => {
  if (key !== SIGNED_OUT) return;
  dropFinishedDrafts();
  location.replace("/console/sign-in");
});

dropFinishedDrafts();
const forms = [...document.forms].filter(noteOf);
forms.forEach(watch);
const shown = forms.map(keyOf);
// The page of an error stands in for the one that it leads back to, whose forms have not gone.
if (!document.getElementById("failure")) {
  allKeys().filter((key) => read(key).page === thisPage && !shown.includes(key)).forEach(showWithoutForm);
}
