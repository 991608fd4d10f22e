// The list of questions, each with its expected answer and what the theory says now.
import { button, byId, counted, element, labelled } from "./dom.js";

const ANSWERS = ["True", "False", "Unknown", "Contradiction"];

export const expecting = ({ question, case: told }, { answer, names = [], value }) => ({
  question,
  expected: answer,
  ...(names.length && { matches: names }),
  ...(told !== undefined && { case: told }),
  ...(value && { value }),
});

export const questionFile = (logic, questions) => `${JSON.stringify({ version: 2, logic, questions }, null, 2)}\n`;

const valueText = (value) => value && Object.values(value).join(" ").trim();

function saidNow({ understood, changed, value, names, answer }) {
  if (!understood) return "not understood";
  return changed ? `now ${valueText(value) || (answer === "True" && names.join(", ")) || answer}` : "✓";
}

function row(listed, now, { ask, replace }) {
  const { question, expected, matches, value, case: told } = listed;
  const options = ANSWERS.map((answer) => {
    const particular = answer === "True" && answer === expected && (valueText(value) || matches?.join(", "));
    return new Option(`expects ${particular || answer}`, answer, false, answer === expected);
  });
  const choice = labelled(element("select", "", ...options), `Expected answer to: ${question}`);
  choice.title = choice.selectedOptions[0]?.text ?? "";
  choice.addEventListener("change", () => replace(listed, expecting(listed, { answer: choice.value })));
  const remove = labelled(button("×", () => replace(listed, null), "remove"), `Remove: ${question}`);
  const parts = [button(question, () => ask(listed), "link question")];
  if (now) {
    const doubts = now.doubts && now.understood ? ` (${counted(now.doubts, "doubt")})` : "";
    parts.push(element("span", "now", saidNow(now) + doubts));
  }
  if (now?.changed && now.understood) {
    parts.push(button("Accept", () => replace(listed, expecting(listed, now)), "accept"));
  }
  if (told !== undefined) {
    parts.push(element("p", "told", `Case: ${typeof told === "string" ? told || "nothing said" : JSON.stringify(told)}`));
  }
  return element("li", now?.changed ? "changed" : "", element("div", "asked", ...parts), choice, remove);
}

// Changed answers come first, so that none hides at the end of a long list. Returns their count.
export function showQuestions(questions, answers, actions) {
  const rows = questions.map((listed, number) => row(listed, answers[number], actions));
  const changed = rows.filter((each) => each.className);
  const empty = element("li", "empty", "Keep an answer here, and see when an edit changes it.");
  byId("questions").replaceChildren(...new Set([...changed, ...(rows.length ? rows : [empty])]));
  const tally = changed.length ? `${changed.length} of ${rows.length} changed` : "all as expected";
  byId("tally").textContent = answers.length ? tally : "";
  byId("tally").classList.toggle("changed", changed.length > 0);
  return changed.length;
}
