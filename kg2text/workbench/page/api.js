// Requests to the server, and the bar that shows its long work.

import { byId, number } from "./dom.js";

const token = new URLSearchParams(location.search).get("token");
const POLL_MILLISECONDS = 400;

export async function send(path, body) {
  const options = { headers: { Authorization: `Bearer ${token}` } };
  if (body) Object.assign(options, { method: "POST", body: JSON.stringify(body) });
  const response = await fetch(`/api/${path}`, options).catch(() => {
    throw new Error("The workbench has stopped. What you have not saved is still on this page.");
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({ error: "Something went wrong; the terminal says what." }));
  throw Object.assign(new Error(error), { isConflict: response.status === 409 });
}

export async function ask(path, body) {
  return (await send(path, body)).json();
}

export async function watchProgress(total) {
  const { running } = await ask("progress").catch(() => ({ running: [] }));
  const [work] = running;
  const bar = byId("progress").querySelector("progress");
  byId("progress").hidden = !work;
  if (work) {
    byId("doing").textContent = work.done ? `${work.label}: ${number(work.done)}` : `${work.label}…`;
    if (work.done && total()) Object.assign(bar, { max: total(), value: work.done });
    else bar.removeAttribute("value");
  }
  setTimeout(watchProgress, POLL_MILLISECONDS, total);
}
