// What the screens share: the chosen class, and the lexicon as it is saved and as it is being written.

import { ask } from "./api.js";
import { button, byId, download, tell } from "./dom.js";

export const state = { name: null, classes: [], overview: null, text: "", onReload: () => {} };

export const isUnsaved = () => state.text !== state.overview.lexicon.text;

export function setText(text) {
  state.text = text;
  const { name, text: saved } = state.overview.lexicon;
  byId("save").disabled = !isUnsaved();
  byId("saved").textContent = isUnsaved() ? "Unsaved changes" : saved && `Saved in ${name}`;
}

// A change by hand is taken up, unless there is unsaved work here. Then the next save will say so.
export async function refresh() {
  const overview = await ask("overview");
  const keepsOwn = state.overview && isUnsaved();
  const hasChanged = !keepsOwn && overview.lexicon.text !== state.text;
  state.overview = keepsOwn ? { ...overview, lexicon: state.overview.lexicon } : overview;
  setText(keepsOwn ? state.text : overview.lexicon.text);
  return hasChanged;
}

export async function save() {
  const { text, overview } = state;
  try {
    const { version } = await ask("save", { text, seen: overview.lexicon.version });
    Object.assign(state.overview.lexicon, { text, version });
    byId("alert").hidden = true;
    setText(state.text);
  } catch (error) {
    if (!error.isConflict) return tell(`Nothing was saved: ${error.message}`);
    tell(
      `Nothing was saved: ${error.message}.`,
      button("Download my version", () => download(overview.lexicon.name, new Blob([text]))),
      button("Drop mine and load the file", loadTheFile),
    );
  }
}

async function loadTheFile() {
  state.text = state.overview.lexicon.text;
  byId("alert").hidden = true;
  await refresh();
  state.onReload();
}

export function* everyClass(branches = state.classes, depth = 0) {
  for (const branch of branches) {
    yield { ...branch, depth };
    yield* everyClass(branch.below, depth + 1);
  }
}
