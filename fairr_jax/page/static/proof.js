// One proof, as numbered steps or as a picture.
import { byId, complain, download, element, onClick } from "./dom.js";
import { light, sentenceLink } from "./editor.js";

let proof = null;
let drawn = null;

function reasonRow({ word, text, source, sentence }) {
  const cited = Number.isInteger(sentence) ? sentenceLink(sentence) : element("span", "source", source);
  const said = element("span", "", word === "given" ? "" : `${text} `, cited);
  return element("p", `reason ${word}`, element("span", "word", word), said);
}

function stepRow({ number, text, depth, reasons }) {
  const bars = Array.from({ length: depth }, () => element("span", "supposing"));
  const body = element("div", "step", element("b", "", text), ...reasons.map(reasonRow));
  return element("li", "", element("span", "number", `${number}.`), ...bars, body);
}

function sideRows({ title, steps }) {
  return [...(title ? [element("li", "side", element("h3", "", title))] : []), ...steps.map(stepRow)];
}

// The picture is SVG that the server escaped.
function drawPicture() {
  const frame = byId("picture");
  if (!proof || frame.hidden) return;
  const { pictures, no_picture: reason } = proof;
  const fitting = pictures.find(({ width }) => width <= frame.clientWidth) ?? pictures.at(-1);
  if (fitting && fitting === drawn) return;
  drawn = fitting;
  frame.replaceChildren(
    fitting
      ? new DOMParser().parseFromString(fitting.svg, "image/svg+xml").documentElement
      : `No picture: ${reason}.`,
  );
}

export function showProof(shown) {
  proof = shown;
  drawn = null;
  byId("proof").hidden = !proof.sides.some(({ steps }) => steps.length);
  byId("copied").replaceChildren();
  byId("steps").replaceChildren(...proof.sides.flatMap(sideRows));
  drawPicture();
  light("used", proof.sentences);
}

function choose(view) {
  for (const id of ["steps", "picture"]) {
    byId(id).hidden = id !== view;
    byId(`show-${id}`).ariaPressed = String(id === view);
  }
  drawPicture();
}

async function copy() {
  try {
    await navigator.clipboard.writeText(proof.text);
    byId("copied").textContent = "Copied as text.";
  } catch {
    complain("The browser refused to copy. Save the proof instead.");
  }
}

function save() {
  if (byId("picture").hidden || !drawn) download("proof.txt", proof.text);
  else download("proof.svg", drawn.svg, "image/svg+xml");
}

onClick(byId("show-steps"), () => choose("steps"));
onClick(byId("show-picture"), () => choose("picture"));
onClick(byId("copy-proof"), copy);
onClick(byId("save-proof"), save);
new ResizeObserver(() => requestAnimationFrame(drawPicture)).observe(byId("result"));
