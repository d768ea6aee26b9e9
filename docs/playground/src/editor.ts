/** The model's text, with numbered lines and its mistakes. */
import type { Mistake } from "unitensor/study";
import { byId, element } from "./dom.js";

export const editor = byId<HTMLTextAreaElement>("model");
const gutter = byId("gutter");

function goTo({ line, column, length = 0 }: Mistake): void {
  const lines = editor.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, column - 1);
  editor.focus();
  editor.setSelectionRange(start, start + length);
  editor.scrollTop = (line - 3) * Number.parseFloat(getComputedStyle(editor).lineHeight);
}

export function showMistakes(mistakes: readonly Mistake[]): void {
  const wrong = new Set(mistakes.map(({ line }) => line));
  const numbers = document.createDocumentFragment();
  for (const k of editor.value.split("\n").keys())
    numbers.appendChild(element("span", String(k + 1))).classList.toggle("wrong", wrong.has(k + 1));
  gutter.replaceChildren(numbers);
  gutter.scrollTop = editor.scrollTop;

  editor.ariaInvalid = String(mistakes.length > 0);
  byId("mistakes").replaceChildren(
    ...mistakes.map((mistake) => {
      const button = element(
        "button",
        element("strong", `Line ${mistake.line}: `),
        mistake.message,
      );
      button.type = "button";
      button.addEventListener("click", () => goTo(mistake));
      return element("li", button);
    }),
  );
  if (mistakes.length > 0) goTo(mistakes[0]);
}

export function showModel(text: string): void {
  editor.value = text;
  showMistakes([]);
}

editor.addEventListener("input", () => showMistakes([]));
editor.addEventListener("scroll", () => {
  gutter.scrollTop = editor.scrollTop;
});
