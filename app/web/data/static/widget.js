// <script src="https://help.example.com/widget.js" data-token="..." data-lang="zh" defer></script>
// The chat runs in a frame, so the shop's page and its styles cannot reach into it.
(() => {
  const { src, dataset } = document.currentScript;
  const origin = new URL(src).origin;
  const language = (dataset.lang || document.documentElement.lang || navigator.language).startsWith("zh") ? "zh" : "en";
  const label = language === "zh" ? "在线客服" : "Customer service";

  const launcher = Object.assign(document.createElement("button"), { type: "button", title: label, ariaLabel: label, ariaExpanded: false });
  launcher.style.cssText = `all: revert; position: fixed; right: 20px; bottom: 20px; z-index: 2147483646; width: 58px; height: 58px;
    border: 0; border-radius: 18px; cursor: pointer; box-shadow: 0 6px 20px #0004; background: #0f6b5c url("${origin}/static/icon.svg") center / cover`;
  const frame = Object.assign(document.createElement("iframe"), { title: label });
  const phone = matchMedia("(max-width: 520px)");
  let open = false;

  function lay() {
    const place = phone.matches
      ? "inset: 0; width: 100%; height: 100%"
      : "right: 20px; bottom: 90px; width: 400px; height: min(660px, 100vh - 110px); border-radius: 18px";
    frame.style.cssText = `all: revert; position: fixed; z-index: 2147483647; border: 0; background: #fff;
      box-shadow: 0 12px 48px #0004; ${place}; display: ${open ? "block" : "none"}`;
  }

  function show(wanted) {
    launcher.ariaExpanded = open = wanted;
    if (!frame.isConnected) {
      frame.src = `${origin}/?embed=1&lang=${language}#${new URLSearchParams({ token: dataset.token ?? "" })}`;
      frame.onload = () => frame.focus();
      launcher.after(frame);
    }
    lay();
    (open ? frame : launcher).focus();
  }

  launcher.onclick = () => show(!open);
  phone.onchange = lay;
  addEventListener("message", (event) => event.source === frame.contentWindow && event.data === "regulars:close" && show(false));
  if (document.body) document.body.append(launcher);
  else addEventListener("DOMContentLoaded", () => document.body.append(launcher));
})();
