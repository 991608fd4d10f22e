// The list of questions, each with its expected answer and what the theory says now.
import { button, byId, counted, element } from "./dom.js";

const ANSWERS = ["True", "False", "Unknown", "Contradiction"];

export const expecting = (question, expected, names = []) =>
  names.length ? { question, expected, matches: names } : { question, expected };

export const questionFile = ({ logic, questions }) =>
  `${JSON.stringify({ version: 1, logic, questions }, null, 2)}\n`;

function row(listed, now, { ask, replace }) {
  const { question, expected, matches } = listed;
  const options = ANSWERS.map((answer) => {
    const names = answer === expected && matches?.length ? matches.join(", ") : answer;
    return new Option(`expects ${names}`, answer, false, answer === expected);
  });
  const choice = element("select", "", ...options);
  choice.ariaLabel = `Expected answer to: ${question}`;
  choice.title = choice.selectedOptions[0]?.text ?? "";
  choice.addEventListener("change", () => replace(listed, expecting(question, choice.value)));
  const remove = button("×", () => replace(listed, null), "remove");
  remove.ariaLabel = `Remove: ${question}`;
  const parts = [button(question, () => ask(question), "link question")];
  if (now) {
    const doubts = now.doubts ? ` (${counted(now.doubts, "doubt")})` : "";
    const said = now.changed ? `now ${now.names.join(", ") || now.answer}` : "✓";
    parts.push(element("span", "now", said + doubts));
  }
  if (now?.changed) {
    const accepted = expecting(question, now.answer, now.names);
    parts.push(button("Accept", () => replace(listed, accepted), "accept"));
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
