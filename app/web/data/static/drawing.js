// Changing the page without disturbing its reader: the focus, a selection and the scroll stay.
import { byId } from "./elements.js";

const NEAR_THE_END_PX = 40;
const keys = new WeakMap();
const scroller = byId("scroll");

// Gives `parent` a child for each `{ key, make }`. A child that already has that key is left alone.
export function drawChildren(parent, parts) {
  const spare = [...parent.children];
  const children = parts.map(({ key, make }) => {
    const at = spare.findIndex((child) => keys.get(child) === key);
    const child = at < 0 ? make() : spare.splice(at, 1)[0];
    keys.set(child, key);
    return child;
  });
  for (const child of spare) child.remove();
  children.forEach((child, index) => {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
  });
}

export const scrollToTheEnd = () => (scroller.scrollTop = scroller.scrollHeight);

// Scrolls to what `change` adds, unless the reader has scrolled up.
export function followingTheEnd(change) {
  const height = scroller.scrollHeight;
  const wasAtTheEnd = height - scroller.scrollTop - scroller.clientHeight < NEAR_THE_END_PX;
  change();
  if (wasAtTheEnd && scroller.scrollHeight !== height) scrollToTheEnd();
}
