// The HTTP API, as the chat page uses it.
const language = document.documentElement.lang;

export class Refusal extends Error {
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }
}

export class Api {
  #left = false;

  constructor(token) {
    this.token = token;
  }

  // From now on no call settles, so nothing that was asked for one person is shown to the next.
  abandon() {
    this.#left = true;
  }

  #unlessLeft(promise) {
    return promise.finally(() => this.#left && new Promise(() => {}));
  }

  async fetch(method, path, body, headers = {}) {
    headers["Accept-Language"] = language;
    if (this.token) headers.Authorization = `Bearer ${this.token}`;
    const isJson = body && !(body instanceof FormData);
    if (isJson) headers["Content-Type"] = "application/json";
    const response = await this.#unlessLeft(fetch(`/api/v1/${path}`, { method, headers, body: isJson ? JSON.stringify(body) : body }));
    if (response.ok) return response;
    const { detail } = await this.#unlessLeft(response.json().catch(() => ({})));
    throw new Refusal(response.status, detail);
  }

  async call(method, path, body) {
    const response = await this.fetch(method, path, body);
    return response.status === 204 ? null : this.#unlessLeft(response.json());
  }

  // Sending the same key again gives the same answer, and is no second turn.
  async chat(threadId, message, photos, key, onText, onDoing) {
    const said = { thread_id: threadId, message, language };
    const form = new FormData();
    for (const [name, value] of [...Object.entries(said), ...photos.map((file) => ["photos", file])]) form.append(name, value);
    const response = await this.fetch("POST", ...(photos.length ? ["photos", form] : ["chat", said]), { "Idempotency-Key": key });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unread = "";
    const read = () => this.#unlessLeft(reader.read());
    for (let part = await read(); !part.done; part = await read()) {
      const events = (unread + part.value).split("\n\n");
      unread = events.pop();
      for (const event of events) {
        const [, name, json] = event.match(/^event: (\w+)\ndata: (.*)$/) ?? [];
        const data = name && JSON.parse(json);
        if (name === "text") onText(data);
        if (name === "doing") onDoing(data);
        if (name === "answer") return data;
        if (name === "error") throw new Refusal(data.status, data.detail);
      }
    }
    throw new Refusal(0, "The stream broke off.");
  }
}

// crypto.randomUUID is missing on plain HTTP.
export function randomId() {
  const digit = () => crypto.getRandomValues(new Uint8Array(1))[0].toString(16).slice(-1);
  return "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, digit);
}
