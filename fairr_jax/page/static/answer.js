// The answer with what qualifies it, and the theory's contradictions.
import { bold, button, byId, counted, element, labelled } from "./dom.js";
import { light, linksTo, sentenceLink } from "./editor.js";
import { showProof } from "./proof.js";

const DECIDED = { True: "Yes", False: "No", Unknown: "Not settled", Contradiction: "Both yes and no" };
const FINDINGS = { meets: "means", fails: "rules out", open: "does not settle" };

const placeOf = (sentence) => (Number.isInteger(sentence) ? [" ", sentenceLink(sentence)] : []);
const quoted = (sentences) => `“${sentences.join(" ")}”`;

function caveat(label, text, sentence) {
  return element("li", label.toLowerCase(), bold(`${label}: `), text, ...placeOf(sentence));
}

function headline({ answer, understood, value_text: value, case: told }) {
  if (!understood) return "Not understood";
  return value || (told === undefined ? answer : DECIDED[answer]);
}

function standing({ answer, understood, checked, engine, guesses, case: told, cut_short: isCutShort }) {
  if (!understood) return "Nothing was tried. Ask in other words.";
  if (isCutShort) return bold("The search was cut short, so this is not the last word.");
  const open = guesses.filter(({ finding }) => finding !== "meets").length;
  const guessed = open ? `, and on ${open === 1 ? "a guessed match" : `${open} guessed matches`}` : "";
  const exact = `It rests on the readings beside the text${guessed}.`;
  const check = engine === "exact" ? exact : checked ? "Checked by the exact reasoner." : "Not checked.";
  return answer === "Unknown" && told === undefined ? `Neither it nor its opposite was derived. ${check}` : check;
}

function showMatches(matches) {
  const choose = (chosen) => {
    buttons.forEach((each, number) => (each.ariaPressed = String(number === chosen)));
    showProof(matches[chosen]);
  };
  const buttons = matches.map(({ name, answer }, number) =>
    button(answer === "True" ? name : `${name} (${answer})`, () => choose(number), answer === "True" ? "" : answer),
  );
  byId("matches").replaceChildren(...buttons);
  if (matches.length) choose(0);
}

function followUpRow(asked, answer) {
  const row = element("form", "bar", element("span", "question", asked.question));
  if (!answer) return element("li", "", row);
  if (asked.no) {
    const choice = (reply) =>
      labelled(button(reply, () => answer(asked, reply), reply.toLowerCase()), `${reply}: ${asked.question}`);
    row.append(element("span", "bar", choice("Yes"), choice("No")));
  } else {
    const value = labelled(element("input", ""), asked.question);
    Object.assign(value, { required: true, placeholder: "Amount or date", autocomplete: "off" });
    row.append(element("span", "bar", value, element("button", "", "Add")));
    row.addEventListener("submit", (event) => {
      event.preventDefault();
      if (!row.closest(".stale")) answer(asked, value.value);
    });
  }
  return element("li", "", row);
}

function guessRow({ sentences, condition, score, finding }, rule) {
  const said = `${quoted(sentences)} was taken to mean ${quoted([condition])}`;
  const ruling = (text, found) =>
    labelled(button(text, () => rule({ sentences, condition, finding: found }), text.toLowerCase()), `${text}: ${said}`);
  const notes = { meets: "Confirmed.", open: "You denied this, but that did not reach it. Reword the sentence." };
  const choices = finding ? [] : [ruling("Confirm", "meets"), ruling("Deny", "open")];
  const note = element("span", "source", notes[finding] ?? `Score ${score.toFixed(2)}.`);
  return element("li", "bar", element("span", "question", `${said} `, note), element("span", "bar", ...choices));
}

function showList(id, rows) {
  byId(id).hidden = !rows.length;
  byId(id).querySelector("ul").replaceChildren(...rows);
}

export function showAnswer(reply, { answerFollowUp, rule }) {
  const { answer, question, understood, doubts, assumptions, overridden, warnings, matches } = reply;
  Object.assign(byId("answer"), { textContent: headline(reply), className: understood ? answer : "unread" });
  byId("asked").textContent = question;
  byId("standing").replaceChildren(standing(reply));
  byId("caveats").replaceChildren(
    ...doubts.map(({ message, sentence }) => caveat("Doubt", message, sentence)),
    ...assumptions.map((text) => caveat("Assumed", text)),
    ...overridden.map(({ message, sentence }) => caveat("Overridden", message, sentence)),
    ...warnings.map((text) => caveat("Warning", text)),
  );
  const isInWords = typeof reply.case === "string"; // a sentence cannot be added to fields
  showList("follow-ups", reply.follow_ups.map((each) => followUpRow(each, isInWords && answerFollowUp)));
  showList("guesses", reply.guesses.map((each) => guessRow(each, rule)));
  byId("keep").hidden = !understood;
  byId("why").hidden = answer !== "Unknown" || !understood || reply.case !== undefined;
  byId("missing").replaceChildren();
  showProof(reply);
  showMatches(matches);
}

export function showRulings(rulings, keptIn, forget) {
  const rows = rulings.map((ruling) => {
    const said = `${quoted(ruling.sentences)} ${FINDINGS[ruling.finding]} ${quoted([ruling.condition])}`;
    const forgetting = labelled(button("Forget", () => forget(ruling), "forget"), `Forget: ${said}`);
    return element("li", "bar", element("span", "grow", said), forgetting);
  });
  const where = keptIn ? `in ${keptIn}` : "until the server stops";
  byId("rulings-count").textContent = `Confirmed and denied matches (${rulings.length})`;
  byId("kept-in").textContent = `Your choice is kept, with those sentences, ${where}.`;
  showList("rulings", rows);
}

export function showMissing({ missing, nearest }, add) {
  const rows = [];
  if (nearest) {
    rows.push([bold("The nearest rule: "), nearest.rule, ...placeOf(nearest.sentence)]);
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
  byId("missing").replaceChildren(...rows.map((row) => element("p", "", ...row)));
  byId("why").hidden = true;
}

export function showContradictions({ error, count, contradictions = [], cut_short }, ask) {
  const rows = contradictions.map(({ statement, sentences }) => [
    bold("Contradiction: "),
    button(statement, () => ask(statement), "link statement"),
    " It and its opposite both follow, from ",
    ...linksTo(sentences),
    ".",
  ]);
  const left = count - contradictions.length;
  if (left) rows.push([`And ${counted(left, "other")}, which will show as these are mended.`]);
  if (cut_short) rows.push(["The search for contradictions was cut short."]);
  if (error) rows.push([`The search for contradictions failed: ${error}`]);
  byId("contradictions").replaceChildren(...rows.map((row) => element("p", "", ...row)));
  light("clash", contradictions.flatMap(({ sentences }) => sentences));
}
