// A paragraph whose words show their facts, to the pointer and to the keyboard.

import { byId, element, fill } from "./dom.js";

export function paragraph({ topic, sentences, doubts }) {
  const words = sentences.flatMap((pieces) => [...pieces.map(piece), " "]);
  const text = sentences.length
    ? element("p.prose", { dir: "auto" }, words)
    : element("p.mistake", {}, "The first sentence cannot be filled for this one. Give it an alternative after ||.");
  return element("article.card", {}, element("h3", {}, topic), text, tags(doubts));
}

export function tags(texts) {
  return texts.length > 0 && element("ul.tags", {}, texts.map((text) => element("li", {}, text)));
}

function piece({ text, facts }) {
  if (!facts.length) return text;
  const show = (event) => showFacts(event.target, facts);
  const hide = () => (byId("fact").hidden = true);
  const properties = { tabIndex: 0, "aria-describedby": "fact", onmouseenter: show, onfocus: show, onmouseleave: hide, onblur: hide };
  return element(/[.!?。]$/.test(text) ? "span.traced" : "span.traced.value", properties, text);
}

function showFacts(target, facts) {
  const tip = byId("fact");
  const rows = facts.map(({ subject, predicate, object, qualifier }) =>
    element("p", {}, subject, element("b", {}, predicate), object, qualifier && ` (${qualifier})`),
  );
  fill(tip, rows).hidden = false;
  const { left, bottom } = target.getBoundingClientRect();
  tip.style.left = `${Math.max(8, Math.min(left, document.documentElement.clientWidth - tip.offsetWidth - 8))}px`;
  tip.style.top = `${Math.min(bottom + 6, innerHeight - tip.offsetHeight - 8)}px`;
}
