import { ask } from "./api.js";
import { element, fill, inWords, number } from "./dom.js";
import { paragraph } from "./paragraph.js";
import { everyClass, state } from "./state.js";

const list = element("ul.choices", {}, element("li.hint", {}, "Counting…"));

export async function showStart(screen) {
  const shown = element("div.cards");
  const write = `#write/${encodeURIComponent(state.name ?? "")}`;
  fill(
    screen,
    element("aside", {}, element("h2", {}, "What it holds"), list, state.overview.warnings.map((each) => element("p.hint", {}, each))),
    element(
      "section",
      {},
      element(
        "div.lead",
        {},
        element("h1", {}, inWords(state.name ?? "A paragraph for everything")),
        element("p", {}, "Every name, date and number here comes from your data: point at the text to see its facts. Write one outline for a class, and all of its paragraphs will read as you want."),
        element("a.button.primary", { href: write }, "Write the outline"),
      ),
      shown,
    ),
  );
  showClasses();
  fill(shown, (await ask("paragraphs", { class: state.name })).paragraphs.map(paragraph));
}

export function showClasses() {
  if (state.classes.length) fill(list, [...everyClass()].map(choice));
}

function choice({ name, things, depth }) {
  const properties = { href: `#start/${encodeURIComponent(name)}`, "aria-current": name === state.name };
  const link = element("a", properties, element("span", {}, inWords(name)), element("small", {}, number(things)));
  link.style.paddingLeft = `${0.6 + depth}rem`;
  return element("li", {}, link);
}
