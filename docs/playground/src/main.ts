/** Ties the controls to their jobs. */
import { byId, sayOfText } from "./dom.js";
import { keepDraft, lastDraft } from "./draft.js";
import { editor, showModel } from "./editor.js";
import { gallery } from "./gallery.js";
import { linkedModel, linkTo } from "./link.js";
import type { Job } from "./messages.js";
import { markIfOutdated, run, stop } from "./run.js";

/** Browsers limit how often the address may change. */
const SAVE_MILLISECONDS = 400;

const form = byId<HTMLFormElement>("form");
const choice = byId<HTMLSelectElement>("gallery");
const device = byId<HTMLSelectElement>("device");
const own = new Option("Your model", "-1");
let saving: number | undefined;
/** Whether the text has been typed in since it was loaded. */
let isEdited = false;

function onChange(): void {
  choice.value = String(gallery.findIndex(({ text }) => text === editor.value));
  own.disabled = lastDraft() === null;
  byId("notice").textContent = "";
  sayOfText("");
  markIfOutdated();
}

/** The address always holds the model, so that a reload loses nothing. */
function save(): void {
  clearTimeout(saving);
  history.replaceState(null, "", linkTo(editor.value));
}

/** A link never starts a run, since its model may take hours, and never ends one. */
function load(): void {
  clearTimeout(saving);
  isEdited = false;
  showModel(linkedModel() ?? lastDraft() ?? gallery[0].text);
  onChange();
}

async function share(): Promise<void> {
  save();
  try {
    await navigator.clipboard.writeText(location.href);
    byId("notice").textContent = "The link to this model is copied.";
  } catch {
    byId("notice").textContent = "Copy the link from the address bar. It holds this model.";
  }
}

choice.append(...gallery.map(({ title }, k) => new Option(title, String(k))), own);

// A new entry in the history lets Back restore what was typed.
choice.addEventListener("change", () => {
  save();
  const text = gallery[Number(choice.value)]?.text ?? lastDraft() ?? editor.value;
  history.pushState(null, "", linkTo(text));
  load();
});
editor.addEventListener("input", () => {
  keepDraft(editor.value);
  onChange();
  clearTimeout(saving);
  // The first change is saved at once, so that the address never passes for that of an unchanged model.
  if (isEdited) saving = window.setTimeout(save, SAVE_MILLISECONDS);
  else save();
  isEdited = true;
});
// A click on a link, or on the browser's Back, takes the focus away first.
editor.addEventListener("blur", () => isEdited && save());
form.addEventListener("submit", (event) => {
  event.preventDefault();
  save();
  run({ text: editor.value, device: device.value as Job["device"] });
});
addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  if (key === "Enter" && (ctrlKey || metaKey)) form.requestSubmit();
});
byId("stop").addEventListener("click", stop);
byId("share").addEventListener("click", share);
addEventListener("hashchange", load);
load();
