// The page's state, and what is asked of the server when it changes.
import { showAnswer, showContradictions, showMissing, showRulings } from "./answer.js";
import { get, post } from "./api.js";
import { addToCase, caseNow, lightCase, setCase } from "./case.js";
import { bold, button, byId, complain, counted, dismiss, notify, onClick, replaceText } from "./dom.js";
import { Draft, same } from "./draft.js";
import { addFact, forgetReadings, light, showError, showHoles, showReadings } from "./editor.js";
import { Files } from "./files.js";
import "./focus.js";
import { expecting, showQuestions } from "./questions.js";
import { Stages } from "./stages.js";
import { onTable, showTable, tableNow } from "./table.js";

const PAUSE = 400; // milliseconds without a key, after which the text is read
const WATCH = 1000; // milliseconds between looks at the files, the draft and the progress
const OF_THE_TEXT = ["theory", "opened", "reader", "logic"];
const OF_THE_CASE = ["prove", "table"];
const ALL = ["read", "prove", "test", "contradictions", "holes", "table"];

const start = await get("/start");
if (start.error) {
  complain(start.error);
  throw new Error(start.error);
}
const draft = new Draft(start, (wasShelved) => {
  adopt(PAUSE);
  if (wasShelved) notify("Another window had newer edits. Yours are under “Replaced work”.");
});
const counts = { sentences: 0, warnings: 0, contradictions: 0, holes: 0, changed: 0 };
let state = {}; // the draft's parts, as the panes last took them
let statement = ""; // as asked. One about a case is not in the draft
let answered = null;
let revealsAnswer = false;
let keptStamp = start.kept;

const about = (more = {}) => ({ ...Object.fromEntries(OF_THE_TEXT.map((part) => [part, state[part]])), ...more });
const asking = (more = {}) => statement && about({ statement, case: caseNow(), ...more });

function showSummary() {
  const { sentences, warnings, contradictions, holes, changed } = counts;
  const alarms = [[warnings, "warning"], [contradictions, "contradiction"], [holes, "hole"], [changed, "changed answer"]]
    .filter(([count]) => count)
    .flatMap(([count, noun]) => [" · ", bold(counted(count, noun))]);
  byId("summary").replaceChildren(counted(sentences, "sentence"), ...alarms);
}

function showFailure(name, { failure }) {
  if (failure) byId("failure-cause").textContent = `A download failed. ${failure}`;
  if (failure || name === "read") byId("failure").hidden = !failure;
}

function reveal() {
  byId("result").scrollTop = 0;
  const { top, bottom } = byId("result").getBoundingClientRect();
  const isInSight = top > 40 && (bottom <= innerHeight || top < innerHeight / 3);
  if (!isInSight) byId("form").scrollIntoView();
}

// In the order in which they run.
const STAGES = {
  read: {
    label: "Reading…",
    panes: ["readings", "current", "flaws", "theory-error"],
    request: about,
    show({ error, sentences = [], notes = [], rulings = [], kept_in: keptIn }) {
      showReadings({ sentences, notes });
      showError(error ?? "");
      showRulings(rulings, keptIn, (ruling) => rule("forget", ruling));
      counts.sentences = sentences.length;
      counts.warnings = byId("flaws").childElementCount;
    },
  },
  prove: {
    label: "Answering…",
    panes: ["outcome"],
    request: () => !tableNow() && asking(),
    show(reply) {
      answered = reply.answer ? reply : null;
      byId("error").textContent = reply.error ?? "";
      byId("hint").hidden = Boolean(answered || reply.error || tableNow());
      byId("outcome").hidden = !answered;
      if (answered) showAnswer(reply, { answerFollowUp, rule: (ruling) => rule("rule", ruling) });
      else light("used", []);
      lightCase(reply.said ?? []);
      if (revealsAnswer) reveal();
      revealsAnswer = false;
    },
  },
  why: {
    label: "Trying facts…",
    panes: [],
    request: asking,
    show(reply) {
      byId("error").textContent = reply.error ?? "";
      if (!reply.error) showMissing(reply, assume);
    },
  },
  test: {
    label: "Answering the list…",
    panes: ["questions"],
    request: () => state.questions.length && about({ questions: state.questions }),
    show({ error, answers = [] }) {
      byId("list-error").textContent = error ?? "";
      counts.changed = showQuestions(state.questions, answers, { ask: askAgain, replace: replaceQuestion });
    },
  },
  contradictions: {
    label: "Looking for contradictions…",
    panes: ["contradictions"],
    request: () => counts.sentences && about(),
    show(reply) {
      showContradictions(reply, (question) => askAgain({ question }));
      counts.contradictions = reply.count ?? 0;
    },
  },
  holes: {
    label: "Looking for holes…",
    panes: ["holes"],
    request: () => counts.sentences && about(),
    show(reply) {
      showHoles(reply);
      counts.holes = reply.holes?.length ?? 0;
    },
  },
  table: {
    label: "Deciding the table…",
    panes: ["decided"],
    request: () => tableNow() && asking(tableNow()),
    show: showTable,
  },
};
const stages = new Stages(STAGES, (name, reply) => {
  showSummary();
  showFailure(name, reply);
});

function refresh(names, pause = 0) {
  const isAll = names === ALL || stages.hasFailed;
  stages.hasFailed = false;
  if (isAll) forgetReadings();
  stages.refresh(isAll ? [...ALL, ...names] : names, pause);
}

// Brings the panes up to the draft.
function adopt(pause = 0) {
  const before = state;
  state = Object.fromEntries(Object.keys(start.values).map((part) => [part, draft.get(part)]));
  const changed = (part) => !same(state[part], before[part]);
  replaceText("theory", state.theory);
  for (const part of ["reader", "logic"]) byId(part).value = state[part];
  state.theory = byId("theory").value; // a text area has its own line ends
  files.show();
  const due = changed("questions") ? ["test"] : [];
  if (changed("statement") && caseNow() === null) {
    byId("statement").value = statement = state.statement;
    due.push("prove");
  }
  if (OF_THE_TEXT.some(changed)) refresh(ALL, pause);
  else if (due.length) refresh(due);
}

function change(values, pause = 0) {
  if (byId("notice").className === "error") dismiss();
  draft.set(values);
  adopt(pause);
}

function ask(question) {
  byId("statement").value = statement = question;
  revealsAnswer = true;
  if (caseNow() === null) change({ statement });
  refresh(OF_THE_CASE);
}

function askAgain({ question, case: told }) {
  const typed = byId("case").value;
  setCase(told);
  ask(question);
  if (!typed.trim() || typed === byId("case").value) return;
  const undo = () => (setCase(typed), refresh(OF_THE_CASE), dismiss());
  notify("The kept case took the place of yours.", button("Undo", undo, "undo"));
}

function assume(fact) {
  byId("missing").replaceChildren();
  addFact(fact);
  ask(statement);
}

async function answerFollowUp(asked, reply) {
  refresh(OF_THE_CASE, 60_000); // so that it is not answered twice meanwhile
  const { error, sentences = [] } = await post("/reply", { ...asked, reply });
  if (error) complain(error);
  addToCase(sentences);
  refresh(OF_THE_CASE);
}

function rule(action, ruling) {
  refresh(ALL, 60_000);
  draft.inTurn(async () => {
    const { error, kept } = await post(`/${action}/${start.draft_name}`, { ...ruling, opened: state.opened });
    if (error) complain(error);
    else keptStamp = kept;
    refresh(ALL);
  });
}

function replaceQuestion(old, changed) {
  const before = state.questions;
  change({ questions: before.map((each) => (same(each, old) ? changed : each)).filter(Boolean) });
  if (changed) return;
  const place = before.findIndex((each) => same(each, old));
  const undo = () => (change({ questions: state.questions.toSpliced(place, 0, old) }), dismiss());
  notify(`Removed: ${old.question}`, button("Undo", undo, "undo"));
}

function keepAnswer() {
  const kept = expecting(answered, answered);
  const old = state.questions.find((each) => each.question === kept.question && same(each.case, kept.case));
  if (old) replaceQuestion(old, kept);
  else change({ questions: [...state.questions, kept] });
}

async function look() {
  const reply = await post(`/now/${start.draft_name}`, { files: files.known(), draft: draft.over });
  draft.isAlone = Boolean(reply.error);
  if (reply.error) return;
  stages.showProgress(reply.progress);
  for (const [part, file] of Object.entries(reply.files)) files.notice(part, file);
  if (reply.draft) draft.receive(reply.draft);
  if (reply.kept !== keptStamp) refresh(ALL);
  keptStamp = reply.kept;
  await draft.send();
}

const watch = () => draft.inTurn(look).finally(() => setTimeout(watch, WATCH));

byId("editor").addEventListener("input", () => change({ theory: byId("theory").value }, PAUSE));
byId("casing").addEventListener("input", ({ target }) => target.type === "file" || refresh(OF_THE_CASE, PAUSE));
for (const id of ["editor", "casing"]) {
  byId(id).addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) byId("form").requestSubmit();
  });
}
byId("form").addEventListener("submit", (event) => {
  event.preventDefault();
  ask(byId("statement").value);
});
for (const [part, choices] of Object.entries({ reader: start.readers, logic: start.logics })) {
  byId(part).append(...choices.map((name) => new Option(name)));
  byId(part).addEventListener("change", () => change({ [part]: byId(part).value }));
}
onClick(byId("keep"), keepAnswer);
onClick(byId("why"), () => stages.refresh(["why"]));
onClick(byId("retry"), () => post("/retry", {}).then(() => refresh(ALL)));
onTable(() => {
  statement = byId("statement").value;
  refresh(OF_THE_CASE);
});
addEventListener("focus", () => draft.inTurn(look));

const files = new Files(draft, () => adopt());
byId("theory").disabled = false;
adopt();
watch();
