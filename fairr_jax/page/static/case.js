// The case. It is in no draft, and lasts only as long as the page.
import { byId, element, replaceText } from "./dom.js";

// Null when the question is put to the text alone.
export const caseNow = () => (byId("deciding").checked ? byId("case").value : null);

// Text, or fields. With neither, the box stays as it is, and is not used.
export function setCase(told) {
  byId("deciding").checked = told !== undefined;
  if (told !== undefined) replaceText("case", typeof told === "string" ? told : JSON.stringify(told));
  lightCase([]);
}

export function addToCase(sentences) {
  if (!sentences.length) return;
  const text = byId("case").value.trimEnd();
  const gap = /(^|\n)\s*([-*+•]|\w{1,3}[.)])\s.*$|[^.!?\]]$/.test(text) ? "\n\n" : " ";
  setCase((text && text + gap) + sentences.join(" "));
}

export function lightCase(places) {
  const text = byId("case").value;
  let position = 0;
  const pieces = places.flatMap(({ start, end }) => [
    text.slice(position, start),
    element("mark", "used fact", text.slice(start, (position = end))),
  ]);
  byId("case-marks").replaceChildren(...pieces, `${text.slice(position)}\n`);
}

byId("case-box").addEventListener("input", () => {
  byId("deciding").checked = true;
  lightCase([]);
});
