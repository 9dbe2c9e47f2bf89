// The page's elements. Words only ever become text nodes, never markup.
export const byId = (id) => document.getElementById(id);
export const t = JSON.parse(byId("chat").dataset.texts);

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

function parcel({ carrier, number, events = [] }) {
  const steps = events.map(({ at, text }) => element("li", {}, text, element("time", {}, at)));
  return element("div", { className: "parcel" },
    faint("p", [carrier, number].filter(Boolean).join(" ")),
    steps.length && element("ol", { className: "timeline" }, steps));
}

function orderCard(order) {
  const badge = element("span", { className: `badge ${order.status}` }, t[order.status]);
  const age = order.data_as_of && `${t.as_of} ${order.data_as_of}`;
  return element("section", { className: "order" },
    element("header", {}, element("strong", {}, order.order_id), badge),
    element("p", {}, (order.items ?? []).join(", ")),
    faint("p", [order.placed, order.total, age].filter(Boolean).join(" · ")),
    (order.parcels ?? []).map(parcel));
}

function productCard({ name, price, url, image, sold_out }) {
  const link = url ? { href: url, target: "_blank", rel: "noopener noreferrer" } : {};
  const picture = image && element("img", { alt: "", referrerPolicy: "no-referrer", src: image });
  picture?.addEventListener("error", () => picture.remove());
  return element(url ? "a" : "section", { className: "product", ...link },
    picture,
    element("div", {},
      element("strong", {}, name),
      faint("p", [price, sold_out && t.sold_out].filter(Boolean).join(" · "))));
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
  const parcels = orders.flatMap((order) => order.parcels ?? []).filter(({ events }) => events?.length);
  const headings = parcels.map(({ carrier, number }) => [carrier, number].filter(Boolean).join(" "));
  const isShown = (line) =>
    headings.includes(line.replace(/[:：]\s*$/, "")) ||
    (/^\s*(?:[-*•]|\d)/.test(line) && parcels.some(({ events }) => events.some((event) => line.includes(event.text))));
  return text.split("\n").filter((line) => !isShown(line)).join("\n").trim() || text;
}

export function messageElement(message, rate, pictures = []) {
  const { role, text, ticket, orders = [], products = [], sources = [] } = message;
  const words = pictures.length ? text.replace(/^📷.*$/gm, "").trim() : besideTheCards(text, orders);
  const named = sources.length && faint("span", `${t.source}: ${sources.join(", ")}`);
  return element("article", { className: `message ${role}` },
    role === "staff" && faint("p", [t.staff, ticket].filter(Boolean).join(" · ")),
    pictures,
    (words || !pictures.length) && element("p", { className: "bubble" }, words),
    orders.map(orderCard),
    products.map(productCard),
    role === "assistant" && rate && !ticket && element("div", { className: "under" }, thumbs(message, rate), named));
}
