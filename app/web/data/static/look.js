// The colour, greeting and suggested questions that the shop gives its widget.
import { button, byId } from "./elements.js";

export function dress({ color, ink, greeting, questions = [] }) {
  if (color) {
    const { style } = document.documentElement;
    style.setProperty("--accent", color);
    style.setProperty("--on-accent", ink);
    style.setProperty("--tint", `color-mix(in srgb, ${color} 16%, var(--card))`);
    byId("logo").hidden = true;
  }
  if (greeting) {
    byId("welcome").querySelector("h2").textContent = greeting;
    byId("welcome").querySelector("p").hidden = true;
  }
  if (questions.length) document.querySelector(".tries").replaceChildren(...questions.map((words) => button(words, "")));
}
