// The answer with what qualifies it, and the theory's contradictions.
import { button, byId, counted, element } from "./dom.js";
import { light, lineLink, linesOf } from "./editor.js";
import { showProof } from "./proof.js";

const bold = (text) => element("b", "", text);

function caveat(label, text, line) {
  const place = line ? [" ", lineLink(line)] : [];
  return element("li", label.toLowerCase(), bold(`${label}: `), text, ...place);
}

function standing({ answer, checked, cut_short: isCutShort }) {
  if (isCutShort) return bold("The search was cut short, so this is not the last word.");
  const check = checked ? "Checked by the exact reasoner." : "Not checked.";
  return answer === "Unknown" ? `Neither it nor its opposite was derived. ${check}` : check;
}

function showMatches(matches) {
  const choose = (chosen) => {
    buttons.forEach((each, number) => (each.ariaPressed = String(number === chosen)));
    showProof(matches[chosen]);
  };
  const buttons = matches.map(({ name }, number) => button(name, () => choose(number)));
  byId("matches").replaceChildren(...buttons);
  if (matches.length) choose(0);
}

export function showAnswer(reply) {
  const { answer, question, doubts, assumptions, warnings, matches } = reply;
  Object.assign(byId("answer"), { textContent: answer, className: answer });
  byId("asked").textContent = question;
  byId("standing").replaceChildren(standing(reply));
  byId("caveats").replaceChildren(
    ...doubts.map(({ message, line }) => caveat("Doubt", message, line)),
    ...assumptions.map((text) => caveat("Assumed", text)),
    ...warnings.map((text) => caveat("Warning", text)),
  );
  byId("why").hidden = answer !== "Unknown";
  byId("missing").replaceChildren();
  showProof(reply);
  showMatches(matches);
}

export function showMissing({ missing, nearest }, add) {
  const rows = [];
  if (nearest) {
    const place = nearest.line ? [" ", lineLink(nearest.line)] : [];
    rows.push([bold("The nearest rule: "), nearest.rule, ...place]);
    rows.push([bold("Unmet: "), nearest.unmet.join(" ")]);
  }
  rows.push([
    missing.length
      ? "Any one of these facts would settle it. Choose one to add it."
      : "No other single fact would settle it.",
  ]);
  for (const { fact, answer } of missing) {
    rows.push([button(fact, () => add(fact), "fact"), ` makes it ${answer}`]);
  }
  byId("why").hidden = true;
  byId("missing").replaceChildren(...rows.map((row) => element("p", "", ...row)));
}

export function showContradictions({ error, count, contradictions = [], cut_short }, ask) {
  const rows = contradictions.map(({ statement, sentences }) => [
    bold("Contradiction: "),
    button(statement, () => ask(statement), "link statement"),
    " It and its opposite both follow, from ",
    ...linesOf(sentences).flatMap((line, number) => [number ? ", " : "", lineLink(line)]),
    ".",
  ]);
  const left = count - contradictions.length;
  if (left) rows.push([`And ${counted(left, "other")}; fairr infer lists them all.`]);
  if (cut_short) rows.push(["The search for contradictions was cut short."]);
  if (error) rows.push([`The search for contradictions failed: ${error}`]);
  byId("contradictions").replaceChildren(...rows.map((row) => element("p", "", ...row)));
  light("clash", contradictions.flatMap(({ sentences }) => sentences));
}
