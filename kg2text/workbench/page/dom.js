// Elements are built here alone, and a string only ever becomes a text node.

export function element(name, properties = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  for (const [key, value] of Object.entries(properties)) {
    if (key.startsWith("aria-") || key === "role") made.setAttribute(key, value);
    else made[key] = value;
  }
  return fill(made, ...children);
}

export function fill(parent, ...children) {
  parent.replaceChildren(...children.flat(Infinity).filter((child) => child));
  return parent;
}

export const byId = (id) => document.getElementById(id);
export const number = (count) => count.toLocaleString("en");
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
export const sentenceCase = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const inWords = (name) => name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ");

export function button(label, onclick, look = "") {
  return element(look ? `button.${look}` : "button", { type: "button", onclick }, label);
}

export function debounced(action, milliseconds) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}

export function tell(message, ...actions) {
  const alert = byId("alert");
  fill(alert, element("span", {}, sentenceCase(message)), actions, button("Dismiss", () => (alert.hidden = true)));
  alert.hidden = false;
}

export function download(name, blob) {
  const link = element("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
