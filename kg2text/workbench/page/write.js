// The outline's editor, beside its paths and its preview.

import { ask } from "./api.js";
import { chatDialog } from "./chat.js";
import { button, counted, debounced, element, fill, sentenceCase } from "./dom.js";
import { paragraph } from "./paragraph.js";
import { setText, state } from "./state.js";

const CHECK_AFTER_MILLISECONDS = 700;
const NOTATION = [
  ["{path}", "a value; {.} is the name"],
  ["[ in {town}]", "left out if the value is missing"],
  ["x || y", "the first that can be filled"],
  ["{and: x; y}", "joins those that can be filled"],
  ['{?kind = "A"}', "fills only if the test holds"],
  ["{date | year}", "a filter: also common, a, round 1, first 3, as TABLE"],
];

let previewing = Promise.resolve();

// Once the last keystroke is in the lexicon's text.
export const settled = () => previewing.catch(() => {});

export async function showWrite(screen) {
  await new Editor(screen).open();
}

class Editor {
  name = state.name;
  index = null;
  isWholeFile = false;
  isWaiting = false;
  lastField = null;
  findings = [];
  mistake = null;
  paths = element("ul.paths");
  fields = element("div.fields");
  notes = element("div.notes", { "aria-live": "polite" });
  guesses = element("div");
  serves = element("p.hint");
  preview = element("div.cards");
  checkSoon = debounced(() => this.check(), CHECK_AFTER_MILLISECONDS);

  constructor(screen) {
    this.screen = screen;
    this.toggle = button("Whole file", () => this.switchView());
    const filter = element("input", { type: "search", placeholder: "Find a path", "aria-label": "Find a path" });
    filter.oninput = () => {
      for (const item of this.paths.children) item.hidden = !item.textContent.toLowerCase().includes(filter.value.toLowerCase());
    };
    const notation = element("dl", {}, NOTATION.map(([form, meaning]) => [element("dt", {}, form), element("dd", {}, meaning)]));
    fill(
      screen,
      element(
        "section.outline",
        {},
        element("div.heading", {}, element("h2", {}, "Outline"), button("Ask a chat model", () => this.askAChat()), this.toggle),
        this.serves, this.fields, this.guesses, this.notes,
        element("details", {}, element("summary", {}, "Notation"), notation),
      ),
      element("aside", {}, element("h2", {}, "What they have"), filter, this.paths),
      element("section.preview", {}, element("h2", {}, "Preview"), element("p.hint", {}, "The fullest, the barest, and others that differ."), this.preview),
    );
  }

  async open() {
    const answer = await ask("open", { text: state.text, class: this.name }).catch((error) => {
      this.mistake = { message: error.message };
    });
    if (!answer) this.isWholeFile = true;
    else {
      this.index = answer.index;
      fill(this.paths, answer.paths.map((each) => this.pathItem(each)));
    }
    const previewed = answer && (await this.update(null));
    this.showFields(previewed?.sentences);
    this.showNotes();
    if (answer && this.index === null) fill(this.preview, (await ask("paragraphs", { class: this.name })).paragraphs.map(paragraph));
  }

  async replaceText(text) {
    setText(text);
    await this.open();
  }

  async switchView() {
    await settled();
    this.isWholeFile = !this.isWholeFile;
    if (this.isWholeFile) this.showFields();
    else await this.open();
  }

  showFields(sentences) {
    this.toggle.textContent = this.isWholeFile ? "Sentences" : "Whole file";
    if (this.isWholeFile) fill(this.fields, this.field(state.text, "The whole lexicon"));
    else if (!sentences) fill(this.fields, this.invitation());
    else fill(this.fields, sentences.map((each, at) => this.sentenceRow(each, at)), button("Add a sentence", () => this.splice(sentences.length, 0, "")));
    this.areas().forEach(fitToText);
    this.lastField = this.areas().at(-1);
  }

  invitation() {
    const start = async () => this.replaceText((await ask("start", { text: state.text, class: this.name })).text);
    return element(
      "div.card",
      {},
      element("p", {}, "There is no outline yet, so the preview is in the built-in wording. An outline is a few sentences with gaps, which are filled for each thing."),
      button("Start from this wording", start, "primary"),
    );
  }

  sentenceRow(text, at) {
    const remove = element("button.quiet", { "aria-label": `Remove sentence ${at + 1}`, onclick: () => this.splice(at, 1) }, "×");
    return element("div.sentence", {}, element("span.number", {}, String(at + 1)), this.field(text, `Sentence ${at + 1}`), remove, element("div.notes"));
  }

  field(value, label) {
    const area = element("textarea", { value, rows: 1, spellcheck: false, "aria-label": label });
    area.onfocus = () => (this.lastField = area);
    area.oninput = () => {
      fitToText(area);
      this.changed();
    };
    area.onkeydown = (event) => {
      if (event.key !== "Enter" || this.isWholeFile || event.isComposing) return;
      event.preventDefault();
      this.splice(this.areas().indexOf(area) + 1, 0, "");
    };
    return area;
  }

  areas() {
    return [...this.fields.querySelectorAll("textarea")];
  }

  // An empty row is no sentence yet.
  filledAreas() {
    return this.areas().filter((area) => area.value.trim());
  }

  splice(at, removed, ...added) {
    const sentences = this.areas().map((area) => area.value).toSpliced(at, removed, ...added);
    this.showFields(sentences);
    this.areas()[Math.min(at, sentences.length - 1)]?.focus();
    this.changed();
  }

  pathItem({ path, share, kind, most, values }) {
    const insert = () => {
      if (!this.lastField) return;
      this.lastField.setRangeText(`{${path}}`, this.lastField.selectionStart, this.lastField.selectionEnd, "end");
      this.lastField.focus();
      this.lastField.oninput();
    };
    const about = `${kind}${most > 1 ? `, up to ${most}` : ""}${values.length ? `: ${values.join(" · ")}` : ""}`;
    const meter = element("span.share", {}, element("meter", { value: share, "aria-hidden": true }), `${Math.max(1, Math.round(100 * share))}%`);
    return element("li", {}, element("button", { onclick: insert, title: `Insert {${path}}` }, element("code", {}, path), meter, element("small", {}, about)));
  }

  // One preview is under way at a time, and all keystrokes during it share the next.
  changed() {
    if (this.isWaiting) return;
    this.isWaiting = true;
    previewing = settled().then(() => {
      this.isWaiting = false;
      if (this.isWholeFile) setText(this.areas()[0].value);
      return this.update(this.isWholeFile ? null : this.filledAreas().map((area) => area.value));
    });
  }

  async update(sentences) {
    const answer = await ask("preview", { text: state.text, class: this.name, index: this.index, sentences });
    setText(answer.text);
    this.mistake = answer.mistake;
    this.preview.classList.toggle("stale", Boolean(answer.mistake));
    if (answer.paragraphs) {
      fill(this.preview, answer.paragraphs.map(paragraph));
      fill(this.guesses, Object.entries(answer.guesses).map((each) => this.guess(...each)));
      this.serves.textContent = `For ${answer.serves}. Click a path to put it in.`;
      this.checkSoon();
    }
    this.showNotes();
    return answer;
  }

  async check() {
    if (this.mistake || !this.screen.isConnected) return;
    const { text } = state;
    const { findings } = await ask("check", { text, class: this.name });
    if (findings && text === state.text) {
      this.findings = findings.filter(({ outline }) => this.serves.textContent.startsWith(`For ${outline}.`) || outline === "the lexicon");
      this.showNotes();
    }
  }

  showNotes() {
    const places = this.isWholeFile ? [] : this.filledAreas().map((area) => area.parentElement.querySelector(".notes"));
    for (const place of this.screen.querySelectorAll(".notes")) fill(place);
    for (const area of this.areas()) area.ariaInvalid = null;
    for (const { message, sentence, level = "error", things } of this.mistake ? [this.mistake] : this.findings) {
      const note = element(level === "error" ? "p.mistake" : "p.advice", {}, sentenceCase(message), things > 0 && element("small", {}, counted(things, "thing")));
      (places[sentence - 1] ?? this.notes).append(note);
      if (level === "error" && places[sentence - 1]) this.filledAreas()[sentence - 1].ariaInvalid = "true";
    }
  }

  guess(path, unit) {
    const field = element("input", { value: unit, required: true });
    const onsubmit = async (event) => {
      event.preventDefault();
      await settled();
      this.replaceText((await ask("confirm", { text: state.text, index: this.index, path, unit: field.value })).text);
    };
    return element(
      "form.guess",
      { onsubmit },
      element("label", {}, "The unit of ", element("code", {}, path), " is a guess, so it is not said yet. ", field),
      element("button", {}, "Confirm"),
    );
  }

  async askAChat() {
    await settled();
    this.screen.append(chatDialog(this.name, () => this.index, (text) => this.replaceText(text)));
    this.screen.querySelector("dialog").showModal();
  }
}

function fitToText(area) {
  area.style.height = "auto";
  area.style.height = `${area.scrollHeight + 2}px`;
}
