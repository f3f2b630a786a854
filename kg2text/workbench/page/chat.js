// A request to copy into any chat, and a place for its answer. The workbench itself sends nothing.

import { ask } from "./api.js";
import { button, element, fill } from "./dom.js";
import { state } from "./state.js";

export function chatDialog(name, index, onText) {
  const request = element("textarea", { readOnly: true, rows: 5, "aria-label": "The message to copy" });
  const reply = element("textarea", { rows: 6, placeholder: "The chat's whole answer", "aria-label": "The chat's answer" });
  const language = element("input", { value: "en", size: 5 });
  const outcome = element("div", { role: "status" });
  const report = (look, message) => fill(outcome, element(`p.${look}`, {}, message));
  const reporting = (action) => () => action().catch((error) => report("mistake", error.message));

  const writeRequest = reporting(async () => {
    request.value = (await ask("request", { text: state.text, class: name, language: language.value })).request;
  });
  const copy = reporting(async () => {
    request.select();
    await navigator.clipboard.writeText(request.value);
    report("advice", "Copied. Paste it into the chat.");
  });
  const useAnswer = reporting(async () => {
    const answer = await ask("answer", { text: state.text, class: name, index: index(), reply: reply.value });
    request.value = answer.reply;
    if (!answer.text) return report("mistake", "That outline has mistakes. Copy the new message above into the same chat.");
    await onText(answer.text);
    report("advice", "The outline is in the editor. To improve it, copy the new message above into the same chat.");
  });

  language.onchange = writeRequest;
  writeRequest();
  const dialog = element(
    "dialog",
    { "aria-label": "Ask a chat model", onclose: () => dialog.remove() },
    element("div.heading", {}, element("h2", {}, "Ask a chat model"), button("Close", () => dialog.close())),
    element("p", {}, "1. Copy this into any chat. It holds some of your values, so read it first if they are private."),
    request,
    element("div.row", {}, button("Copy the message", copy), element("label", {}, "Language ", language)),
    element("p", {}, "2. Paste the answer here."),
    reply,
    element("div.row", {}, button("Use this answer", useAnswer, "primary")),
    outcome,
  );
  return dialog;
}
