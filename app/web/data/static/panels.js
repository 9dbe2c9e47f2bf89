// The two dialogs: earlier conversations, and "What you remember about me".
import { button, byId, element, t } from "./elements.js";

const orNone = (rows, words) => (rows.length ? rows : [element("li", { className: "empty" }, words)]);

export async function showHistory(api, openThread) {
  const rows = (await api.call("GET", "threads")).map(({ id, title, active_at }) =>
    element("li", {},
      button(title, "plain", () => (byId("history").close(), openThread(id))),
      element("time", { className: "faint" }, new Date(active_at).toLocaleDateString(document.documentElement.lang))));
  byId("threads").replaceChildren(...orNone(rows, t.no_history));
  byId("history").showModal();
}

export async function showMemory(api, { onChange, onErase }) {
  async function attempt(action) {
    const error = await action().then(() => null, (failure) => failure);
    Object.assign(byId("memory-error"), { hidden: !error, textContent: error?.message || t.failed });
  }

  const change = (method, path, body) => attempt(async () => {
    draw(await api.call(method, path, body));
    byId("memory-on").focus();
    onChange();
  });

  function edit(row, { id, text }) {
    const input = element("input", { value: text, required: true, pattern: ".*\\S.*", maxLength: 1000, ariaLabel: t.correct });
    const onsubmit = (event) => (event.preventDefault(), change("PUT", `memories/${id}`, { text: input.value }));
    row.replaceChildren(element("form", { onsubmit }, input, element("button", { className: "primary" }, t.save)));
    input.focus();
  }

  function draw({ on, memories }) {
    byId("memory-on").checked = on;
    byId("remembers").hidden = !on;
    const rows = memories.map((memory) => {
      const about = [memory.label, t[`changed_by_${memory.changed_by}`]].filter(Boolean).join(" · ");
      const row = element("li", {},
        element("div", {}, memory.text, about && element("p", { className: "faint" }, about)),
        ["fact", "procedure"].includes(memory.kind) && button(t.correct, "plain", () => edit(row, memory)),
        button(t.delete, "plain", () => change("DELETE", `memories/${memory.id}`)));
      return row;
    });
    byId("memories").replaceChildren(...orNone(rows, t.no_memory));
  }

  byId("memory-on").onchange = ({ target }) => change("PUT", "memory-switch", { on: target.checked });
  byId("export").onclick = () => attempt(async () => {
    const href = URL.createObjectURL(await (await api.fetch("GET", "export")).blob());
    element("a", { href, download: "memories.json" }).click();
  });
  // A frame on another site may not call confirm(), so the button itself asks.
  const erase = Object.assign(byId("erase"), { textContent: t.erase });
  erase.onclick = () => {
    Object.assign(byId("memory-error"), { hidden: false, textContent: t.erase_sure });
    erase.textContent = t.confirm;
    erase.onclick = ({ detail: clicks }) => clicks < 2 && attempt(async () => {
      await api.call("POST", "erase");
      byId("memory").close();
      onErase();
    });
  };
  byId("memory-error").hidden = true;
  draw(await api.call("GET", "memories"));
  byId("memory").showModal();
}
