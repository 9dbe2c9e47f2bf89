// <script src="https://help.example.com/widget.js" data-token="..." defer></script>
// The chat runs in a frame, and its launcher in a shadow tree, so the shop's styles reach neither.
(() => {
  const script = document.currentScript;
  const { src, dataset } = script;
  const origin = new URL(src).origin;
  // The texts come with the script, so that it can still speak when the server is down.
  const { texts, readersLanguage } = FROM_THE_SERVER;
  const language = [dataset.lang, document.documentElement.lang].find((code) => code && closestTo(code)) ?? readersLanguage;
  const t = texts[closestTo(language)];
  const READY_WITHIN_MS = 15000;
  const AFTER_LOAD_MS = 1500;
  const NEWS_MS = 30000;

  const color = /^#([\da-f]{3}){1,2}$/i.test(dataset.color) ? dataset.color : undefined;
  const questions = (dataset.questions ?? "").split(/[|｜]/).map((one) => one.trim()).filter(Boolean).slice(0, 5);
  const look = { color, ink: color && isLight(color) ? "#111" : "#fff", greeting: dataset.greeting, questions };

  // The code in `texts` that is the same as this one, or else is of the same language.
  function closestTo(code) {
    const [codes, wanted] = [Object.keys(texts), code.toLowerCase().replace("_", "-")];
    const base = (one) => one.split("-")[0];
    return codes.find((one) => one.toLowerCase() === wanted) ?? codes.find((one) => base(one) === base(wanted));
  }

  function isLight(hex) {
    const digits = hex.length === 4 ? hex.replace(/\w/g, "$&$&") : hex;
    const [red, green, blue] = digits.match(/\w\w/g).map((pair) => (parseInt(pair, 16) / 255) ** 2.2);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.2;
  }

  // The frame's own storage may be blocked, so what it keeps is kept here, under the shop's origin.
  function stored(where, changes, isAll = false) {
    try {
      const [storage, name] = [window[`${where}Storage`], `regulars:${origin}`];
      const values = { ...(isAll ? {} : JSON.parse(storage.getItem(name))), ...changes };
      if (changes) storage.setItem(name, JSON.stringify(values));
      return values;
    } catch {
      return {};
    }
  }

  // What is kept belongs to one visit, which ends when a guest ends it or a customer signs out.
  const holderOf = (token = "") => token.replace(/\.\d+\.\w+$/, "");
  const endVisit = (customer) => stored("local", { visit: String(Math.random()), customer, ended: stored("local").ended }, true);
  const undeleted = () => JSON.parse(stored("local").ended || "[]");
  const tellOtherWidgets = () => dispatchEvent(new Event("regulars:visit"));
  let token, shownFor;

  function noteCustomer() {
    const [last, customer] = [stored("local").customer, holderOf(dataset.token)];
    if (last && last !== customer) endVisit(customer);
    else stored("local", { customer });
    tellOtherWidgets();
  }

  // Whether the frame is of this visit and customer. If it was not, it has been replaced.
  function catchUp() {
    const { visit = "", customer = holderOf(dataset.token) } = stored("local");
    const session = stored("session");
    if ((session.visit ?? "") !== visit) stored("session", { visit, open: session.open }, true);
    token = (customer === holderOf(dataset.token) && dataset.token) || "";
    if (shownFor === `${visit} ${token}`) return true;
    shownFor = `${visit} ${token}`;
    frame?.remove();
    [frame, cover.hidden] = [null, false];
    markNews(false);
    if (!panel.hidden) connect();
    return false;
  }

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  const styles = new CSSStyleSheet();
  styles.replaceSync(`
    :host { all: initial !important; display: contents !important }
    :host::before, :host::after, [hidden] { display: none !important }
    * { box-sizing: border-box; font: 15px/1.5 system-ui, sans-serif }
    button { cursor: pointer }
    .launcher { position: fixed; right: 20px; bottom: 20px; z-index: 2147483646; width: 58px; height: 58px; padding: 16px 14px 19px;
      border: 0; border-radius: 18px; box-shadow: 0 6px 20px #0004; background: ${color ?? "#0f6b5c"} }
    .bubble { display: block; height: 100%; border-radius: 9px 9px 9px 2px; background: ${look.ink} }
    .dot { position: absolute; top: -4px; right: -4px; width: 18px; height: 18px; border: 2px solid #fff; border-radius: 50%; background: #d92d20 }
    .panel { position: fixed; right: 20px; bottom: 90px; z-index: 2147483647; width: 400px; height: min(660px, 100vh - 110px);
      overflow: hidden; border-radius: 18px; box-shadow: 0 12px 48px #0004; background: #fff; color: #22201c }
    iframe { display: block; width: 100%; height: 100%; border: 0 }
    .cover { position: absolute; inset: 0; display: grid; gap: 10px; place-content: center; padding: 24px; text-align: center; background: #fff }
    .cover button { padding: 8px 14px; border: 1px solid #ccc; border-radius: 10px; background: none; color: inherit }
    @media (max-width: 520px) { .panel { inset: 0; width: auto; height: auto; border-radius: 0 } }
    @media print { .launcher, .panel { display: none } }`);

  const dot = element("span", { className: "dot", title: t.news, hidden: true });
  const launcher = element("button", { type: "button", className: "launcher", title: t.label, ariaLabel: t.label, ariaExpanded: false },
    element("span", { className: "bubble" }), dot);
  // It covers the frame until the chat says that it is there, so an error page is never what is seen.
  const [words, retry] = [element("p", { role: "status", dir: "auto" }), element("button", { type: "button", onclick: connect }, t.retry)];
  const cover = element("div", { className: "cover" }, words, retry, element("button", { type: "button", onclick: () => show(false) }, t.close));
  const panel = element("div", { className: "panel", hidden: true }, cover);
  const host = element("regulars-chat", { lang: closestTo(language) });
  host.attachShadow({ mode: "open" }).append(launcher, panel);
  host.shadowRoot.adoptedStyleSheets = [styles];
  let frame, deadline, wantsFocus;

  function connect() {
    const given = { look, local: stored("local"), session: stored("session") };
    const hash = new URLSearchParams({ token });
    for (const name in given) hash.set(name, JSON.stringify(given[name]));
    frame?.remove();
    frame = element("iframe", { title: t.label, src: `${origin}/?embed=1&lang=${encodeURIComponent(language)}#${hash}` });
    frame.onload = () => cover.hidden || giveUpAfter(AFTER_LOAD_MS);
    panel.prepend(frame);
    [cover.hidden, retry.hidden, words.textContent] = [false, true, t.wait];
    giveUpAfter(READY_WITHIN_MS);
  }

  function giveUpAfter(ms) {
    clearTimeout(deadline);
    deadline = setTimeout(sayItIsDown, ms);
  }

  function sayItIsDown() {
    [retry.hidden, words.textContent] = [false, undeleted().length ? t.not_deleted : t.down];
  }

  // A guest may end their conversations while offline, and the chat may never be opened again.
  async function deleteEnded() {
    for (const id of undeleted()) {
      const answer = await fetch(`${origin}/api/v1/threads/${id}`, { method: "DELETE" }).catch(() => ({}));
      if (answer.ok || answer.status === 404) stored("local", { ended: JSON.stringify(undeleted().filter((one) => one !== id)) });
    }
  }

  const tellTheChat = () => cover.hidden && frame.contentWindow.postMessage({ regulars: "shown", open: !panel.hidden }, origin);

  function show(open, focus = true) {
    [panel.hidden, launcher.ariaExpanded, wantsFocus] = [!open, open, focus];
    stored("session", { open });
    if (open) markNews(false);
    if (open && !cover.hidden) connect();
    tellTheChat();
    if (focus) (open ? frame : launcher).focus();
  }

  function markNews(hasNews) {
    dot.hidden = !hasNews;
    launcher.ariaLabel = hasNews ? `${t.label} · ${t.news}` : t.label;
  }

  async function lookForNews() {
    const threads = token ? [] : JSON.parse(stored("local")["guest-threads"] || "[]");
    if (!panel.hidden || document.hidden || !(token || threads.length)) return;
    const headers = token ? { Authorization: `Bearer ${token}` } : {};
    const query = new URLSearchParams(threads.map((id) => ["thread_id", id]));
    const me = await fetch(`${origin}/api/v1/me?${query}`, { headers }).then((got) => got.json()).catch(() => ({}));
    markNews(panel.hidden && me.unread?.length > 0);
  }

  addEventListener("message", ({ source, origin: from, data }) => {
    if (!frame || source !== frame.contentWindow || from !== origin || !catchUp()) return;
    if (data === "regulars:close") show(false);
    if (data?.regulars === "keep") stored(data.where, { [data.name]: data.value });
    if (data?.regulars === "end") {
      endVisit(stored("local").customer);
      [shownFor, wantsFocus] = [null, true];
      tellOtherWidgets();
    }
    if (data?.regulars === "ready") {
      clearTimeout(deadline);
      cover.hidden = true;
      if (panel.hidden) tellTheChat();
      else if (wantsFocus) frame.focus();
    }
  });
  launcher.onclick = () => show(panel.hidden);
  host.addEventListener("keydown", ({ key }) => key === "Escape" && show(false));

  function keepUp() {
    if (catchUp() && cover.hidden) frame.contentWindow.postMessage({ regulars: "kept", local: stored("local") }, origin);
  }

  function start() {
    document.body.append(host);
    for (const name of ["storage", "pageshow", "regulars:visit"]) addEventListener(name, keepUp);
    new MutationObserver(noteCustomer).observe(script, { attributeFilter: ["data-token"] });
    // The back button may bring a page from the cache, with the token of one who has signed out.
    if (performance.getEntriesByType("navigation")[0]?.type === "back_forward") catchUp();
    else noteCustomer();
    if (stored("session").open) show(true, false);
    for (const chore of [lookForNews, deleteEnded]) {
      chore();
      setInterval(chore, NEWS_MS);
    }
    addEventListener("online", () => (deleteEnded(), cover.hidden || panel.hidden || connect()));
  }

  if (document.body) start();
  else addEventListener("DOMContentLoaded", start);
})();
