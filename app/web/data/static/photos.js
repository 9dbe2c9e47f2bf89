// The photos that are chosen or pasted for the next message, and those of earlier ones.
import { button, byId, element, t } from "./elements.js";

const MOST = 4;
const MOST_BYTES = 10 * 2 ** 20;
const addresses = new Map();
let chosen = [];

// A photo is a file, or the id of one on the server, which an <img> could not send the token for.
export function photoElement(photo, fetchIt) {
  const image = element("img", { className: "photo", alt: t.photo });
  // Few browsers can draw a HEIC file.
  image.onerror = () => image.replaceWith(element("span", { className: "photo named" }, photo.name ?? t.photo));
  if (!addresses.has(photo)) addresses.set(photo, Promise.resolve(photo instanceof Blob ? photo : fetchIt(photo)).then(URL.createObjectURL));
  addresses.get(photo).then((address) => (image.src = address), () => (addresses.delete(photo), image.remove()));
  return image;
}

export function choose(files, words) {
  // Some systems give a HEIC file no type, so it is known by its name.
  const accepted = byId("files").accept.split(",");
  const fit = files.filter(({ name, type, size }) => accepted.some((kind) => kind === type || name.toLowerCase().endsWith(kind)) && size <= MOST_BYTES);
  const isAll = fit.length === files.length && chosen.length + fit.length <= MOST;
  chosen = [...chosen, ...fit].slice(0, MOST);
  const shown = chosen.map((file) =>
    Object.assign(button(photoElement(file), "", () => ((chosen = chosen.filter((one) => one !== file)), choose([]))), { ariaLabel: t.remove_photo }));
  const refusal = words ?? (isAll ? "" : t.bad_photo);
  byId("chosen").replaceChildren(...shown, ...(refusal ? [element("p", { className: "refusal", role: "alert" }, refusal)] : []));
}

export const hasPhotos = () => chosen.length > 0;

export function takePhotos() {
  const taken = chosen.splice(0);
  choose([]);
  return taken;
}

export function dropPhotos() {
  takePhotos();
  for (const address of addresses.values()) address.then(URL.revokeObjectURL, () => {});
  addresses.clear();
}

byId("attach").onclick = () => byId("files").click();
byId("files").onchange = ({ target }) => (choose([...target.files]), (target.value = ""));
byId("message").onpaste = (event) => {
  if (!event.clipboardData.files.length) return;
  event.preventDefault();
  choose([...event.clipboardData.files]);
};
