/** Ties the controls to their jobs. */
import { byId, say } from "./dom.js";
import { editor, showModel } from "./editor.js";
import { gallery } from "./gallery.js";
import { linkedModel, linkTo } from "./link.js";
import type { Job } from "./messages.js";
import { reset, run, stop } from "./run.js";

/** Browsers limit how often the address may change. */
const SAVE_MILLISECONDS = 400;

const form = byId<HTMLFormElement>("form");
const choice = byId<HTMLSelectElement>("gallery");
const device = byId<HTMLSelectElement>("device");
let saving: number | undefined;

function showChoice(): void {
  choice.value = String(gallery.findIndex(({ text }) => text === editor.value));
}

/** The address always holds the model, so that a reload loses nothing. */
function save(): void {
  clearTimeout(saving);
  history.replaceState(null, "", linkTo(editor.value));
}

/** A link never starts a run: its model may take hours. */
function load(): void {
  clearTimeout(saving);
  reset();
  showModel(linkedModel() ?? gallery[0].text);
  showChoice();
}

async function share(): Promise<void> {
  save();
  try {
    await navigator.clipboard.writeText(location.href);
    say("The link to this model is copied.");
  } catch {
    say("Copy the link from the address bar. It holds this model.");
  }
}

const own = new Option("Your model", "-1");
own.disabled = true;
choice.append(...gallery.map(({ title }, k) => new Option(title, String(k))), own);

// A new entry in the history lets Back restore what was typed.
choice.addEventListener("change", () => {
  save();
  history.pushState(null, "", linkTo(gallery[Number(choice.value)].text));
  load();
});
editor.addEventListener("input", () => {
  showChoice();
  clearTimeout(saving);
  saving = window.setTimeout(save, SAVE_MILLISECONDS);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  save();
  run({ text: editor.value, device: device.value as Job["device"] });
});
addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  if (key === "Enter" && (ctrlKey || metaKey)) form.requestSubmit();
  if (key === "Escape") stop();
});
byId("stop").addEventListener("click", stop);
byId("share").addEventListener("click", share);
addEventListener("hashchange", load);
load();
