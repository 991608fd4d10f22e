// The theory's text, the marks behind it, and the reading beside each sentence.
import { bold, button, byId, element } from "./dom.js";

const ROW = 24; // the line height in editor.css
const NO_MEANING = "States no rule or fact.";
const theory = () => byId("theory"); // it is replaced whenever its text is
let sentences = []; // as the server read the present text
let marks = []; // each sentence's, one for each of its lines

function drawText() {
  const lines = [element("div", "")];
  const write = (text, wrap = (piece) => piece) =>
    text.split("\n").forEach((piece, number) => {
      if (number) lines.push(element("div", ""));
      if (piece) lines.at(-1).append(wrap(piece));
    });
  let position = 0;
  marks = sentences.map(({ start, end, kind, warning }) => {
    const own = [];
    write(theory().value.slice(position, start));
    write(theory().value.slice(start, (position = end)), (piece) => {
      own.push(element("mark", warning ? `${kind} doubted` : kind, piece));
      return own.at(-1);
    });
    return own;
  });
  write(theory().value.slice(position));
  byId("marks").replaceChildren(...lines);
}

function align() {
  const top = byId("marks").getBoundingClientRect().top;
  const places = marks.map(([mark]) => mark.getClientRects()[0]);
  const tops = places.map((place) => Math.round(place.top + place.height / 2 - ROW / 2 - top));
  let bottom = 0;
  tops.forEach((wanted, number) => {
    const start = Math.max(wanted, bottom);
    const room = Math.round(((tops[number + 1] ?? Infinity) - start) / ROW);
    const rows = Math.min(Math.max(room, 1), 3);
    const { style } = byId("readings").children[number];
    style.setProperty("--gap", `${start - bottom}px`);
    style.setProperty("--rows", rows);
    bottom = start + rows * ROW;
  });
}

function select(start, end) {
  theory().focus({ preventScroll: true });
  theory().setSelectionRange(start, end);
  showCurrent();
}

// One line may hold several sentences, so a link leads to a sentence.
export function sentenceLink(place) {
  const { line, start, end } = sentences[place] ?? {};
  const go = () => {
    marks[place]?.[0]?.scrollIntoView({ block: "center" });
    select(start, end);
  };
  return line ? button(`line ${line}`, go, "link source") : "";
}

export function linksTo(places) {
  return [...new Set(places)].flatMap((place, number) => [number ? ", " : "", sentenceLink(place)]);
}

export function showError(error) {
  const [, line, rest] = error.match(/^line (\d+)(.*)$/s) ?? [];
  const go = () => {
    const start = theory().value.split("\n", line - 1).reduce((sum, each) => sum + each.length + 1, 0);
    byId("marks").children[line - 1]?.scrollIntoView({ block: "center" });
    select(start, start);
  };
  byId("theory-error").replaceChildren(...(line ? [button(`line ${line}`, go, "link source"), rest] : [error]));
}

// As if typed, so that Ctrl+Z takes it back.
function insert(position, text) {
  select(position, position);
  if (document.execCommand("insertText", false, text)) return;
  theory().setRangeText(text);
  theory().dispatchEvent(new Event("input", { bubbles: true }));
}

export function addFact(fact) {
  // The label keeps it a fact even below a "Rules:" heading.
  insert(theory().value.length, `${theory().value.endsWith("\n") ? "" : "\n"}Fact: ${fact}\n`);
}

function correct({ end, formula }) {
  const opening = " [means: ";
  insert(end, `${opening}${formula}]`);
  select(end + opening.length, end + opening.length + formula.length);
}

function showCurrent() {
  if (!sentences.length) return;
  const number = Math.max(sentences.findLastIndex(({ start }) => start <= theory().selectionStart), 0);
  const sentence = sentences[number];
  if (byId("readings").children[number].classList.contains("current")) return;
  byId("readings").querySelector(".current")?.classList.remove("current");
  byId("readings").children[number].classList.add("current");
  const { line, meaning, formula, warning, corrected } = sentence;
  const said = element("p", warning ? "doubted" : "", warning ?? (meaning || NO_MEANING));
  said.prepend(element("b", "", `Line ${line}: `));
  const written = element("p", "", element("code", "", formula ?? ""));
  if (formula && !corrected) written.append(button("Correct this", () => correct(sentence), "link"));
  byId("current").replaceChildren(said, written);
}

export function showReadings(reply) {
  sentences = reply.sentences;
  drawText();
  const notes = sentences.map(({ line, start, end, meaning, warning }) => {
    const note = element("li", warning ? "doubted" : "", warning ?? (meaning || NO_MEANING));
    note.title = note.textContent;
    note.dataset.line = line;
    note.addEventListener("click", () => select(start, end));
    return note;
  });
  byId("readings").replaceChildren(...notes);
  const flaws = sentences.flatMap(({ warning }, place) =>
    warning ? [element("li", "", sentenceLink(place), " ", warning)] : [],
  );
  byId("flaws").replaceChildren(...reply.notes.map((note) => element("li", "", note)), ...flaws);
  byId("current").replaceChildren();
  align();
  showCurrent();
}

export function showHoles({ error, holes = [] }) {
  const title = (kind) => `${kind[0].toUpperCase()}${kind.slice(1)}: `;
  const rows = holes.map(({ kind, message, example, sentences: places }) => {
    for (const place of places) byId("readings").children[place]?.prepend(element("b", "hole", title(kind)));
    const shown = example ? ` For example: ${example}` : "";
    return element("li", "", bold(title(kind)), message, shown, " ", ...linksTo(places));
  });
  if (error) rows.push(element("li", "", `The search for holes failed: ${error}`));
  byId("holes").replaceChildren(...rows);
  light("holed", holes.flatMap(({ sentences: places }) => places));
}

// After an edit, the sentences' places are no longer known.
export function forgetReadings() {
  sentences = [];
  drawText();
}

export function light(className, places) {
  const lit = new Set(places);
  marks.forEach((own, place) => {
    for (const mark of own) mark.classList.toggle(className, lit.has(place));
  });
}

// On a narrow page the readings lie below the text, and scroll with it.
function follow() {
  const top = byId("editor").getBoundingClientRect().top;
  const first = marks.findIndex(([mark]) => mark.getBoundingClientRect().top >= top);
  if (first >= 0) byId("readings").scrollTop = byId("readings").children[first].offsetTop;
}

byId("editor").addEventListener("scroll", follow);
new ResizeObserver(align).observe(byId("marks"));
for (const type of ["keyup", "click", "select"]) byId("editor").addEventListener(type, showCurrent);
byId("show-help").addEventListener("click", () => {
  byId("help").hidden = !byId("help").hidden;
  byId("show-help").ariaExpanded = String(!byId("help").hidden);
});
