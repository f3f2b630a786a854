// Every paragraph, in groups that read alike.

import { ask } from "./api.js";
import { button, counted, debounced, element, fill, number, sentenceCase } from "./dom.js";
import { tags } from "./paragraph.js";
import { isUnsaved, state } from "./state.js";

const STATES = ["unread", "approved", "rewritten", "lapsed"];
const AGAIN_AFTER_MILLISECONDS = 1200;

export async function showReview(screen) {
  await new Review(screen).load();
}

export function savedOnly() {
  return isUnsaved() && element("p.advice", {}, "This is from the saved lexicon. Save your outline to see it here.");
}

class Review {
  query = { class: state.name, search: "", state: "", doubt: "", finding: "", group: "", start: 0 };
  asked = 0;
  groups = element("ul.choices");
  summary = element("div.heading", { role: "status" });
  list = element("div.cards");
  pages = element("div.row");
  filters = Object.fromEntries(["state", "doubt", "finding"].map((key) => [key, this.filter(key)]));

  constructor(screen) {
    this.screen = screen;
    const search = element("input", { type: "search", placeholder: "Search all paragraphs", "aria-label": "Search all paragraphs" });
    search.oninput = debounced(() => this.narrow({ search: search.value }), 200);
    const noFile = !state.overview.edits && element("p.advice", {}, "To approve or rewrite, start kg2text serve with --edits FILE.");
    fill(
      screen,
      element("aside", {}, element("h2", {}, "Read alike"), this.groups),
      element("section", {}, savedOnly(), noFile, element("div.row.filters", {}, search, Object.values(this.filters)), this.summary, this.list, this.pages),
    );
  }

  filter(key) {
    return element("select", { "aria-label": sentenceCase(key), onchange: ({ target }) => this.narrow({ [key]: target.value }) });
  }

  narrow(change) {
    Object.assign(this.query, { start: 0 }, change);
    return this.load();
  }

  async load(keepsRows = false) {
    const asked = ++this.asked;
    const page = await ask("review", this.query);
    if (asked !== this.asked || !this.screen.isConnected) return;
    this.page = page;
    this.showFacets();
    // Rows that are being read or rewritten must not move.
    if (!keepsRows && !this.list.querySelector("textarea")) this.showRows();
    const again = () => asked === this.asked && this.load(this.list.contains(document.activeElement));
    if (!page.is_whole) setTimeout(again, page.things < 2000 ? 200 : AGAIN_AFTER_MILLISECONDS);
  }

  showFacets() {
    const { page, query } = this;
    const options = { state: STATES.map((each) => [each, page.states[each] ?? 0]), doubt: page.doubts, finding: page.findings };
    for (const [key, select] of Object.entries(this.filters)) {
      const own = options[key].map(([value, count]) => element("option", { value }, `${sentenceCase(value)} (${number(count)})`));
      fill(select, element("option", { value: "" }, `Any ${key}`), own).value = query[key];
    }
    const focused = [...this.groups.querySelectorAll("button")].indexOf(document.activeElement);
    fill(this.groups, this.groupItem("", "One of each", page.group_count), page.groups.map(([group, size]) => this.groupItem(group, group, size)));
    this.groups.querySelectorAll("button")[focused]?.focus();
    const isNarrowed = ["search", "state", "doubt", "finding", "group"].some((key) => query[key]);
    const read = (page.states.approved ?? 0) + (page.states.rewritten ?? 0);
    const heading = isNarrowed ? counted(page.listed, "paragraph") : `${counted(page.listed, "paragraph")} to stand for ${number(page.things)}`;
    fill(
      this.summary,
      element("h1", {}, heading, element("small", {}, `${number(read)} approved or rewritten`)),
      isNarrowed && page.is_whole && page.listed > 0 && state.overview.edits && button("Approve all that are unread", () => this.approveAll()),
    );
  }

  groupItem(group, label, size) {
    const properties = { onclick: () => this.narrow({ group }), "aria-current": group === this.query.group };
    return element("li", {}, element("button", properties, element("span", {}, label), element("small", {}, number(size))));
  }

  showRows() {
    const { rows, errors, listed, page: size } = this.page;
    const { start } = this.query;
    fill(this.list, errors.map((each) => element("p.mistake", {}, each)), rows.map((row) => this.showRow(element("article.card"), row)));
    const turn = (to) => this.narrow({ start: to }).then(() => this.list.querySelector("button")?.focus());
    fill(
      this.pages,
      start > 0 && button("Previous", () => turn(start - size)),
      listed > size && element("span.hint", {}, `${number(start + 1)} to ${number(start + rows.length)} of ${number(listed)}`),
      start + size < listed && button("Next", () => turn(start + size)),
    );
  }

  showRow(card, row) {
    const isRead = row.state === "approved" || row.state === "rewritten";
    const actions = state.overview.edits && [
      !isRead && button("Approve", () => this.edit(card, row, "approved")),
      button("Rewrite", () => this.showRewrite(card, row)),
      row.state !== "unread" && button(row.state === "lapsed" ? "Forget the old edit" : "Take back", () => this.edit(card, row, "unread")),
    ];
    const others = !this.query.group && row.alike > 1 && button(`${number(row.alike - 1)} more like this`, () => this.narrow({ group: row.group }), "quiet");
    return fill(
      card,
      element("div.heading", {}, element("h3", {}, row.topic), row.state !== "unread" && element(`span.state.${row.state}`, {}, sentenceCase(row.state))),
      element("p.prose", { dir: "auto" }, row.text),
      row.earlier && element("p.hint", {}, `Before the change: ${row.earlier}`),
      tags([...row.doubts, ...row.findings]),
      element("div.row", {}, actions, others),
    );
  }

  showRewrite(card, row) {
    const area = element("textarea.prose", { value: row.text, rows: 4, "aria-label": `The paragraph of ${row.topic}` });
    const cancel = () => this.showRow(card, row).querySelector("button").focus();
    area.addEventListener("keydown", (event) => event.key === "Escape" && cancel());
    fill(
      card,
      element("h3", {}, row.topic),
      area,
      row.earlier && element("p.hint", {}, `Before the change: ${row.earlier}`),
      element("div.row", {}, button("Keep this text", () => this.edit(card, row, "rewritten", area.value), "primary"), button("Cancel", cancel)),
    );
    area.focus();
  }

  async edit(card, row, to, text = "") {
    const changed = await ask("edit", { class: this.query.class, key: this.page.key, id: row.id, seen: row.seen, state: to, text });
    this.showRow(card, { ...row, ...changed });
    const next = to === "approved" && card.nextElementSibling ? card.nextElementSibling : card;
    next.querySelector("button")?.focus();
    await this.load(true);
  }

  async approveAll() {
    await ask("approve", { ...this.query, key: this.page.key, count: this.page.listed });
    await this.load();
  }
}
