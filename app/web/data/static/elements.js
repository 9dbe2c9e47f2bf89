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
      await rate(message.id, helpful);
      for (const one of both) one.setAttribute("aria-pressed", one === thumb);
    });
    thumb.setAttribute("aria-label", helpful ? t.helpful : t.unhelpful);
    thumb.setAttribute("aria-pressed", message.helpful === helpful);
    return thumb;
  });
  return both;
}

export function messageElement(message, rate) {
  const { role, text, orders = [], products = [], sources = [] } = message;
  const named = sources.length && faint("span", `${t.source}: ${sources.join(", ")}`);
  return element("article", { className: `message ${role}` },
    role === "staff" && faint("p", t.staff),
    element("p", { className: "bubble" }, text),
    orders.map(orderCard),
    products.map(productCard),
    role === "assistant" && rate && element("div", { className: "under" }, thumbs(message, rate), named));
}
