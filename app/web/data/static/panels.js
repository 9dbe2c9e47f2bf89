// The two dialogs: earlier conversations, and what is remembered.
import { button, byId, element, failureWords, fill, listed, t } from "./elements.js";
import { isSure } from "./sure.js";

const orNone = (rows, words) => (rows.length ? rows : [element("li", { className: "empty" }, words)]);

export async function showHistory(api, openThread) {
  const rows = (await api.call("GET", "threads")).map(({ id, title, active_at, unread }) =>
    element("li", {},
      button(title, "plain", () => (byId("history").close(), openThread(id))),
      unread && element("span", { className: "badge waiting" }, t.unread),
      element("time", { className: "faint" }, new Date(active_at).toLocaleDateString(document.documentElement.lang, { dateStyle: "medium" }))));
  byId("threads").replaceChildren(...orNone(rows, t.no_history));
  byId("history").showModal();
}

export async function showMemory(api, { onChange, onErase }) {
  async function attempt(action, refusal = byId("memory-error")) {
    const error = await action().then(() => null, (failure) => failure);
    const words = error && failureWords(error, { 404: t.memory_gone, 422: t.unclear }[error.status] ?? t.not_changed);
    Object.assign(refusal, { hidden: !error, textContent: words });
    return !error;
  }

  // `ask` gives the memories as they now are, or nothing if the customer thought better of it.
  const change = (ask, refusal) => attempt(async () => {
    const memories = await ask();
    if (!memories) return;
    draw(memories);
    byId("memory-on").focus();
    onChange();
  }, refusal);

  // The server first refuses a correction that would drop an allergy, with the question to ask.
  async function correct(id, text) {
    const save = (keep_allergies) => api.call("PUT", `memories/${id}`, { text, keep_allergies });
    try {
      return await save(true);
    } catch (error) {
      if (error.status !== 409) throw error;
      return (await isSure(error.message)) && save(false);
    }
  }

  function edit(row, { id, text }) {
    const before = [...row.children];
    const input = element("input", { value: text, required: true, pattern: ".*\\S.*", maxLength: 1000, ariaLabel: t.correct });
    const refusal = element("p", { className: "refusal", role: "alert", hidden: true });
    const buttons = element("div", { className: "buttons" }, button(t.cancel, "", cancel), element("button", { className: "primary" }, t.save));
    const form = element("form", { onsubmit, onkeydown }, input, refusal, buttons);

    function cancel() {
      row.replaceChildren(...before);
      row.querySelector("button").focus();
    }

    // Escape would otherwise close the whole panel.
    function onkeydown(event) {
      if (event.key !== "Escape" || event.isComposing) return;
      event.preventDefault();
      cancel();
    }

    async function onsubmit(event) {
      event.preventDefault();
      if (form.ariaBusy === "true") return;
      form.ariaBusy = true;
      await change(() => correct(id, input.value), refusal);
      form.ariaBusy = false;
    }

    row.replaceChildren(form);
    input.focus();
  }

  function draw({ on, memories }) {
    byId("memory-on").checked = on;
    byId("remembers").hidden = !on;
    const rows = memories.map((memory) => {
      const about = [memory.label, t[`changed_by_${memory.changed_by}`]].filter(Boolean).join(" · ");
      const row = element("li", {},
        element("div", {}, memory.text, about && element("p", { className: "faint" }, about)),
        element("span", { className: "actions" },
          ["fact", "procedure"].includes(memory.kind) && button(t.correct, "plain", () => edit(row, memory)),
          button(t.delete, "plain", async () =>
            (await isSure(fill(t.delete_sure, { memory: memory.text }))) && change(() => api.call("DELETE", `memories/${memory.id}`)))));
      return row;
    });
    byId("memories").replaceChildren(...orNone(rows, t.no_memory));
  }

  byId("memory-on").onchange = async ({ target }) => {
    const on = target.checked;
    if (!(await change(() => api.call("PUT", "memory-switch", { on })))) target.checked = !on;
  };
  byId("export").onclick = () => attempt(async () => {
    const href = URL.createObjectURL(await (await api.fetch("GET", "export")).blob());
    element("a", { href, download: "memories.json" }).click();
  });
  byId("erase").onclick = async () => (await isSure(t.erase_sure)) && attempt(async () => {
    await api.call("POST", "erase");
    byId("memory").close();
    onErase();
  });
  if (byId("linking")) await showLinks(api, attempt);
  byId("memory-error").hidden = true;
  draw(await api.call("GET", "memories"));
  byId("memory").showModal();
}

async function showLinks(api, attempt) {
  const names = new Set((await api.call("GET", "links")).map(({ channel }) => t[`channel_${channel}`]));
  Object.assign(byId("unlink"), { hidden: !names.size, textContent: fill(t.unlink, { channels: listed(names) }) });
  byId("link-code").replaceChildren();
  byId("link").onclick = () => attempt(async () => {
    const { code } = await api.call("POST", "links");
    byId("link-code").replaceChildren(element("code", {}, code), element("span", { className: "faint" }, t.link_code));
  });
  byId("unlink").onclick = async () => (await isSure(t.unlink_sure)) && attempt(async () => {
    await api.call("DELETE", "links");
    byId("unlink").hidden = true;
  });
}
