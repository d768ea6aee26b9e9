/** The text that the user last typed, which this tab keeps while other models and pages are shown. */

const KEY = "unitensor-playground-draft";
let draft: string | null = null;

export function keepDraft(text: string): void {
  draft = text;
  try {
    sessionStorage.setItem(KEY, text);
  } catch {
    // Where storage is full or forbidden, the draft lasts as long as the page.
  }
}

export function lastDraft(): string | null {
  try {
    return draft ?? sessionStorage.getItem(KEY);
  } catch {
    return null;
  }
}
