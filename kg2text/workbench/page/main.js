import { ask, watchProgress } from "./api.js";
import { byId, element, fill, number, tell } from "./dom.js";
import { showExport } from "./export.js";
import { showReview } from "./review.js";
import { showClasses, showStart } from "./start.js";
import { everyClass, isUnsaved, refresh, save, state } from "./state.js";
import { settled, showWrite } from "./write.js";

const SCREENS = { start: showStart, write: showWrite, review: showReview, export: showExport };

async function show() {
  const [step, name] = location.hash.slice(1).split("/");
  const screen = Object.hasOwn(SCREENS, step) ? step : "start";
  state.name = name ? decodeURIComponent(name) : null;
  byId("class").value = state.name ?? "";
  byId("fact").hidden = true;
  for (const link of document.querySelectorAll("nav a")) {
    const own = link.hash.slice(1).split("/")[0];
    link.hash = name ? `${own}/${name}` : own;
    link.ariaCurrent = own === screen ? "page" : null;
  }
  // Each screen has its own element, so that a late answer cannot land on the next one.
  const own = element(`div.${screen}`);
  fill(document.querySelector("main"), own);
  await settled();
  await refresh();
  await SCREENS[screen](own);
}

async function listClasses() {
  state.classes = (await ask("classes")).classes;
  for (const { name, things, depth } of everyClass()) {
    byId("class").append(element("option", { value: name }, `${"\u2003".repeat(depth)}${name} (${number(things)})`));
  }
  byId("class").value = state.name ?? "";
  showClasses();
}

function things() {
  const own = [...everyClass()].find(({ name }) => name === state.name);
  return own?.things ?? state.classes.reduce((sum, each) => sum + each.things, 0);
}

const saveAll = () => settled().then(save);

addEventListener("unhandledrejection", ({ reason }) => tell(reason.message));
addEventListener("hashchange", show);
addEventListener("focus", async () => (await refresh()) && show());
addEventListener("beforeunload", (event) => isUnsaved() && event.preventDefault());
addEventListener("keydown", (event) => {
  if (event.key === "Escape") byId("fact").hidden = true;
  if (event.key === "s" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    saveAll();
  }
});
byId("save").onclick = saveAll;
byId("class").onchange = ({ target }) => {
  location.hash = `${location.hash.slice(1).split("/")[0] || "start"}/${encodeURIComponent(target.value)}`;
};
state.onReload = show;

await refresh();
byId("title").textContent = state.overview.title;
document.title = `${state.overview.title} · kg2text`;
watchProgress(things);
show().finally(listClasses);
