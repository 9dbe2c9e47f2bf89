// Asks before something that cannot be undone. A frame on another site may not call confirm().
const DOUBLE_TAP_MS = 450;

export function isSure(question) {
  const [dialog, yes] = ["sure", "sure-yes"].map((id) => document.getElementById(id));
  if (dialog.open) return Promise.resolve(false);
  document.getElementById("sure-question").textContent = question;
  dialog.returnValue = "";
  // The second half of a double tap must not answer.
  const buttons = [...dialog.querySelectorAll("button")];
  for (const one of buttons) one.disabled = true;
  setTimeout(() => (buttons.forEach((one) => (one.disabled = false)), buttons[0].focus()), DOUBLE_TAP_MS);
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === yes.value)));
}
