export const byId = <Kind extends HTMLElement = HTMLElement>(id: string): Kind =>
  document.getElementById(id) as Kind;

/** The children are text or elements, and never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  ...children: (string | Node)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

type Message = { readonly text: string; readonly isAlarm: boolean };
let ofRun: Message = { text: byId("status").textContent ?? "", isAlarm: false };
let ofText: Message | undefined;

/** What is said of the text stands alone, unless there is a warning about the run too. */
function showStatus(): void {
  const messages = ofText ? [ofText, ...(ofRun.isAlarm ? [ofRun] : [])] : [ofRun];
  const status = byId("status");
  status.textContent = messages.map(({ text }) => text).join("\n");
  status.classList.toggle(
    "alarm",
    messages.some(({ isAlarm }) => isAlarm),
  );
}

/** Tells of the run whose figures are shown. */
export function say(text: string, isAlarm = false): void {
  ofRun = { text, isAlarm };
  showStatus();
}

/** Tells of the text in the editor, until this is called with an empty one. */
export function sayOfText(text: string, isAlarm = false): void {
  ofText = text === "" ? undefined : { text, isAlarm };
  showStatus();
}
