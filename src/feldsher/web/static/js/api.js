// Talking to the server.

import { key } from "./preferences.js";
import { lang, t } from "./words.js";

// The server sends something at least every 10 s.
const SILENCE = 22_000;
const RETRIES = [300, 1000, 2500];

export class Refused extends Error {
  constructor(error) {
    super(error.message);
    Object.assign(this, error);
  }
}

const headers = { Authorization: `Bearer ${encodeURIComponent(key)}`, "Accept-Language": lang };
const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

export const newRequestId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** The response, or a `Refused`. A request is sent again only if that cannot apply it twice. */
export async function send(method, path, body, { signal, repeatable = method === "GET" } = {}) {
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  for (const wait of [...(repeatable ? RETRIES : []), null]) {
    const response = await fetch(`/api${path}`, { method, headers, body: sent, signal }).catch(() => null);
    if (response?.ok) return response;
    if (response) throw new Refused((await response.json()).error);
    if (wait === null || signal?.aborted) break;
    await pause(wait);
  }
  const message = t(
    "The table does not answer. Check that Feldsher is running, and the Wi-Fi, and try again.",
    "Стол не отвечает. Проверьте, что Фельдшер запущен и Wi-Fi работает, и повторите.",
  );
  throw new Refused({ code: "offline", message });
}

export async function call(...request) {
  const response = await send(...request);
  return response.status === 204 ? null : response.json();
}

export const query = (values) => `?${new URLSearchParams(Object.entries(values).filter(([, value]) => value))}`;

/** Follow a stream of events for good. `onlost` hears why, each time that it breaks. */
export async function follow(path, onevent, onlost) {
  let listening, wake;
  // A sleeping phone's connection dies unannounced, and a browser has only six for all its tabs.
  const restart = () => (listening.abort(), wake?.());
  document.addEventListener("visibilitychange", restart);
  addEventListener("online", restart);
  for (let failures = 0; ; failures++) {
    listening = new AbortController();
    if (!document.hidden) {
      try {
        for await (const event of events(path, listening)) {
          failures = 0;
          onevent(event);
        }
      } catch (error) {
        if (!listening.signal.aborted || failures) onlost(error);
      }
    }
    await new Promise((resume) => {
      wake = resume;
      if (!document.hidden) setTimeout(resume, Math.min(100 * 2 ** failures, 3000));
    });
  }
}

async function* events(path, listening) {
  const giveUp = () => setTimeout(() => listening.abort(), SILENCE);
  let [watchdog, unread] = [giveUp(), ""];
  try {
    const response = await send("GET", path, undefined, { signal: listening.signal, repeatable: false });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let chunk; !(chunk = await reader.read()).done; ) {
      clearTimeout(watchdog);
      watchdog = giveUp();
      const messages = (unread + chunk.value).split("\n\n");
      unread = messages.pop();
      yield* messages.filter((each) => each.startsWith("data: ")).map((each) => JSON.parse(each.slice(6)));
    }
  } finally {
    clearTimeout(watchdog);
  }
}

/** Wrap a question that is asked at every keystroke: one is out at a time, and only the newest answer is used. */
export function newestOnly(ask, use) {
  let next, running;
  return async (...question) => {
    next = question;
    if (running) return;
    running = true;
    while (next) {
      const asked = next;
      next = null;
      const [answer, refusal] = await ask(...asked).then(
        (answer) => [answer],
        (refusal) => [null, refusal],
      );
      if (!next) use(answer, refusal, ...asked);
    }
    running = false;
  };
}
