import { send } from "./api.js";
import { download, element, fill } from "./dom.js";
import { savedOnly } from "./review.js";
import { state } from "./state.js";

const FORMS = [
  { form: "csv", file: "paragraphs.csv", title: "Spreadsheet", about: "Id, topic, text and doubts, as CSV." },
  { form: "json", file: "paragraphs.jsonl", title: "JSON Lines", about: "With the facts of each sentence. Keep it, to export only changes next time." },
  { form: "fragment", file: "paragraphs.html", title: "HTML", about: "A line for each paragraph, with its names linked." },
  { form: "text", file: "paragraphs.txt", title: "Plain text", about: "A line for each paragraph." },
];

export function showExport(screen) {
  const radios = FORMS.map((_, at) => element("input", { type: "radio", name: "form", checked: at === 0 }));
  const strict = element("input", { type: "checkbox" });
  const most = element("input", { type: "number", min: 1, placeholder: "160" });
  const earlier = element("input", { type: "file", accept: ".jsonl,.json" });
  const command = element("pre", { tabIndex: 0 });

  // Only a table or a record can say that a thing has gone.
  function chosen() {
    const own = FORMS[radios.findIndex((radio) => radio.checked)];
    return earlier.files.length && own.form !== "csv" ? FORMS[1] : own;
  }

  function showCommand() {
    const { form, file } = chosen();
    const words = [
      state.overview.command,
      state.name ? ["--type", state.name] : "--all",
      form !== "text" && `--${form}`,
      strict.checked && "--strict",
      most.value && ["--max-chars", most.value],
      earlier.files.length && ["--changed-since", earlier.files[0].name],
    ];
    command.textContent = `${words.flat().filter(Boolean).map(quoted).join(" ")} > ${earlier.files.length ? "changed-" : ""}${file}`;
  }

  async function onsubmit(event) {
    event.preventDefault();
    const { form, file } = chosen();
    const options = { strict: strict.checked, max_chars: most.value ? Number(most.value) : null, earlier: (await earlier.files[0]?.text()) ?? null };
    download(file, await (await send("export", { class: state.name, form, ...options })).blob());
  }

  const kinds = FORMS.map(({ title, about }, at) => element("label.card", {}, radios[at], element("b", {}, title), element("small", {}, about)));
  fill(
    screen,
    element(
      "form",
      { onsubmit, oninput: showCommand },
      element("h1", {}, `Export ${state.name ?? "everything"}`),
      savedOnly(),
      element("div.forms", { role: "radiogroup", "aria-label": "Format" }, kinds),
      element("label.option", {}, strict, "Leave out the paragraphs that have doubts, unless they are approved"),
      element("label.option", {}, "Whole sentences, up to", most, "characters"),
      element("label.option", {}, "Only what has changed since this JSON Lines export:", earlier),
      element("button.primary", {}, "Download"),
      element("h2", {}, "The same, from a script"),
      command,
    ),
  );
  showCommand();
}

const quoted = (word) => (/^[\w./:=@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
