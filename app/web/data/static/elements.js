// The page's elements. Words only ever become text nodes, never markup.
export const byId = (id) => document.getElementById(id);
export const t = JSON.parse(byId("chat").dataset.texts);
export const fill = (text, values) => text.replace(/\{(\w+)\}/g, (placeholder, name) => values[name] ?? placeholder);
export const listed = (names) => new Intl.ListFormat(document.documentElement.lang).format(names);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter(Boolean));
  return made;
}

export const button = (label, className, onclick) =>
  element("button", { type: "button", className, onclick }, label);

// The server's own words are in English, so each failure is told by its status.
export const failureWords = ({ status }, otherwise) => ({ 401: t.signed_out, 429: t.too_fast })[status] ?? otherwise;

const faint = (tag, text) => element(tag, { className: "faint" }, text);

function icon(name) {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("class", "icon");
  use.setAttribute("href", `/static/icons.svg#${name}`);
  svg.append(use);
  return svg;
}

function parcel({ name, events }) {
  const steps = events.map(({ when, text }) => element("li", {}, text, element("time", {}, when)));
  return element("div", { className: "parcel" },
    faint("p", name),
    steps.length && element("ol", { className: "timeline" }, steps));
}

function orderCard({ language, order_id, status, status_label, items, returns, details, parcels }) {
  return element("section", { className: "order", lang: language },
    element("header", {}, element("strong", {}, order_id), element("span", { className: `badge ${status}` }, status_label)),
    items.map((item) => element("p", {}, item)),
    returns.map((line) => element("p", { className: "going-back" }, line)),
    faint("p", details.join(" · ")),
    parcels.map(parcel));
}

function productCard({ language, name, url, image, details }) {
  const link = url ? { href: url, target: "_blank", rel: "noopener noreferrer" } : {};
  const picture = image && element("img", { alt: "", referrerPolicy: "no-referrer", src: image });
  picture?.addEventListener("error", () => picture.remove());
  return element(url ? "a" : "section", { className: "product", lang: language, ...link },
    picture,
    element("div", {},
      element("strong", {}, name),
      faint("p", details.join(" · "))));
}

function thumbs(message, rate) {
  const both = [true, false].map((helpful) => {
    const thumb = button(icon(helpful ? "up" : "down"), "plain", async () => {
      if (await rate(message.id, helpful).then(() => false, () => true)) return;
      for (const one of both) one.setAttribute("aria-pressed", one === thumb);
    });
    thumb.setAttribute("aria-label", helpful ? t.helpful : t.unhelpful);
    thumb.setAttribute("aria-pressed", message.helpful === helpful);
    return thumb;
  });
  return both;
}

// The text, less the lines that a parcel's card is about to show again.
function besideTheCards(text, orders) {
  const parcels = orders.flatMap((order) => order.parcels).filter(({ events }) => events.length);
  const headings = parcels.map(({ name }) => name);
  const isShown = (line) =>
    headings.includes(line.replace(/\s?[:：]\s*$/, "")) ||
    (/^\s*(?:[-*•]|\d)/.test(line) && parcels.some(({ events }) => events.some((event) => line.includes(event.text))));
  return text.split("\n").filter((line) => !isShown(line)).join("\n").trim() || text;
}

export function messageElement(message, rate, pictures = []) {
  const { role, text, ticket, order_cards: orders = [], product_cards: products = [], sources = [] } = message;
  const words = pictures.length ? text.replace(/^📷.*$/gm, "").trim() : besideTheCards(text, orders);
  const named = sources.length && faint("span", fill(t.source, { sources: listed(sources) }));
  return element("article", { className: `message ${role}` },
    role === "staff" && faint("p", [t.staff, ticket].filter(Boolean).join(" · ")),
    pictures,
    (words || !pictures.length) && element("p", { className: "bubble", dir: "auto" }, words),
    orders.map(orderCard),
    products.map(productCard),
    role === "assistant" && rate && !ticket && element("div", { className: "under" }, thumbs(message, rate), named));
}
