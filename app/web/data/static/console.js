// The console's pages work as plain forms. These modules keep them current, and lose nothing typed.
import "./live.js";
import "./forms.js";

document.getElementById("copy")?.addEventListener("click", async ({ target }) => {
  const reply = document.getElementById("reply");
  reply.select();
  // There is no clipboard on plain HTTP, where the selection is left for them to copy.
  await navigator.clipboard?.writeText(reply.value).then(() => (target.textContent = target.dataset.copied));
});

const lineNumbers = document.getElementById("line-numbers");
if (lineNumbers) {
  const box = lineNumbers.nextElementSibling;
  const number = () => (lineNumbers.textContent = box.value.split("\n").map((_, at) => at + 1).join("\n"));
  number();
  box.addEventListener("input", number);
  box.addEventListener("scroll", () => (lineNumbers.scrollTop = box.scrollTop));
}
