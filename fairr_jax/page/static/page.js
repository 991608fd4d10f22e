// The page's state, and what is asked of the server when it changes.
import { showAnswer, showContradictions, showMissing } from "./answer.js";
import { get, post, upload } from "./api.js";
import { button, byId, complain, counted, dismiss, download, element, notify, onClick } from "./dom.js";
import { Draft, same } from "./draft.js";
import { addFact, forgetReadings, light, showReadings } from "./editor.js";
import { expecting, questionFile, showQuestions } from "./questions.js";

const PAUSE = 400; // milliseconds without a key, after which the text is read

const start = await get("/start");
if (start.error) {
  complain(start.error);
  throw new Error(start.error);
}
const draft = new Draft(start);
const state = {};
const counts = { sentences: 0, warnings: 0, contradictions: 0, changed: 0 };
const due = new Set(); // the stages whose panes are out of date
let running = new AbortController();
let timer = null;
let theoryName = start.name;
let answered = null;
let revealsAnswer = false;
let hasFailed = false; // the server may be back, so the next action asks for everything again

function setBusy(text) {
  byId("busy").textContent = text;
  document.body.ariaBusy = String(Boolean(text));
}

// A pane that is out of date is faded, and its buttons do nothing.
function setStale(ids, isStale) {
  for (const id of ids) {
    byId(id).classList.toggle("stale", isStale);
    if (id !== "questions") byId(id).inert = isStale;
  }
}

function showSummary() {
  const { sentences, warnings, contradictions, changed } = counts;
  const alarms = [[warnings, "warning"], [contradictions, "contradiction"], [changed, "changed answer"]]
    .filter(([count]) => count)
    .flatMap(([count, noun]) => [" · ", element("b", "", counted(count, noun))]);
  byId("summary").replaceChildren(counted(sentences, "sentence"), ...alarms);
}

function reveal() {
  byId("result").scrollTop = 0;
  const { top, bottom } = byId("result").getBoundingClientRect();
  const isInSight = top > 40 && (bottom <= innerHeight || top < innerHeight / 3);
  if (!isInSight) byId("form").scrollIntoView();
}

// In the order in which they run. One that is not `needed` shows an empty reply.
const STAGES = {
  read: {
    label: "Reading…",
    panes: ["readings", "current", "flaws"],
    show({ error, sentences = [], notes = [] }) {
      byId("theory-error").textContent = error ?? "";
      showReadings({ sentences, notes });
      counts.sentences = sentences.length;
      counts.warnings = byId("flaws").childElementCount;
    },
  },
  prove: {
    label: "Proving…",
    panes: ["outcome"],
    needed: () => state.statement,
    show(reply) {
      answered = reply.answer ? reply : null;
      byId("error").textContent = reply.error ?? "";
      byId("hint").hidden = Boolean(answered || reply.error);
      byId("outcome").hidden = !answered;
      if (answered) showAnswer(reply);
      else light("used", []);
      if (revealsAnswer) reveal();
      revealsAnswer = false;
    },
  },
  why: {
    label: "Trying facts…",
    panes: [],
    show(reply) {
      byId("error").textContent = reply.error ?? "";
      if (!reply.error) showMissing(reply, assume);
    },
  },
  test: {
    label: "Answering the list…",
    panes: ["questions"],
    needed: () => state.questions.length,
    show({ error, answers = [] }) {
      byId("list-error").textContent = error ?? "";
      counts.changed = showQuestions(state.questions, answers, { ask, replace: replaceQuestion });
    },
  },
  contradictions: {
    label: "Looking for contradictions…",
    panes: ["contradictions"],
    needed: () => counts.sentences,
    show(reply) {
      showContradictions(reply, ask);
      counts.contradictions = reply.count ?? 0;
    },
  },
};

async function catchUp(signal) {
  for (const [name, { label, panes, needed, show }] of Object.entries(STAGES)) {
    if (!due.has(name)) continue;
    setBusy(label);
    const reply = needed && !needed() ? {} : await post(`/${name}`, state, signal);
    signal.throwIfAborted();
    due.delete(name);
    hasFailed ||= Boolean(reply.error);
    setStale(panes, false);
    show(reply);
    showSummary();
  }
  setBusy("");
}

// Drops the request under way, whose stage stays due.
function refresh(names, pause = 0) {
  running.abort();
  clearTimeout(timer);
  const { signal } = (running = new AbortController());
  if (names.includes("prove")) due.delete("why");
  for (const name of names) {
    due.add(name);
    setStale(STAGES[name].panes, true);
  }
  setBusy("Working…");
  timer = setTimeout(() => catchUp(signal).catch((error) => signal.aborted || reportError(error)), pause);
}

function adopt(changes, pause = 0) {
  Object.assign(state, changes);
  for (const name of ["theory", "statement", "reader", "logic"]) {
    if (name in changes && byId(name).value !== state[name]) byId(name).value = state[name];
  }
  state.theory = byId("theory").value; // a text area has its own line ends
  if (byId("notice").className === "error") dismiss();
  if (["theory", "reader", "logic"].some((name) => name in changes) || hasFailed) {
    hasFailed = false;
    forgetReadings();
    refresh(["read", "prove", "test", "contradictions"], pause);
  } else {
    refresh(["statement" in changes ? "prove" : "test"]);
  }
}

function change(changes, pause = 0) {
  adopt(changes, pause);
  draft.keep(state);
}

function changeWithUndo(changes, message) {
  const before = Object.fromEntries(Object.keys(changes).map((name) => [name, state[name]]));
  change(changes);
  notify(message, button("Undo", () => changeWithUndo(before, "Undone."), "undo"));
}

function ask(statement) {
  revealsAnswer = true;
  change({ statement });
}

function assume(fact) {
  byId("missing").replaceChildren();
  addFact(fact);
  ask(state.statement);
}

function replaceQuestion(old, changed) {
  const questions = state.questions.map((each) => (each === old ? changed : each)).filter(Boolean);
  if (changed) change({ questions });
  else changeWithUndo({ questions }, `Removed: ${old.question}`);
}

function keepAnswer() {
  const { question, answer, matches } = answered;
  const kept = expecting(question, answer, matches.map(({ name }) => name));
  const old = state.questions.find((each) => each.question === question);
  if (old) replaceQuestion(old, kept);
  else change({ questions: [...state.questions, kept] });
}

async function open(what) {
  const chooser = byId(`${what}-file`);
  const [file] = chooser.files;
  if (!file) return;
  setBusy("Opening…");
  const reply = await upload(`/open/${what}`, file, state.reader);
  chooser.value = ""; // so that the same file can be opened again
  if (reply.error) {
    if (!due.size) setBusy("");
    return complain(reply.error);
  }
  if (what === "theory") theoryName = file.name;
  changeWithUndo(reply, `Opened ${file.name}.`);
}

const stem = () => theoryName.replace(/(\.\w+)?(\.gz)?$/, "") || "theory";

byId("theory").addEventListener("input", () => change({ theory: byId("theory").value }, PAUSE));
byId("theory").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) byId("form").requestSubmit();
});
byId("form").addEventListener("submit", (event) => {
  event.preventDefault();
  ask(byId("statement").value);
});
for (const name of ["reader", "logic"]) {
  byId(name).addEventListener("change", () => change({ [name]: byId(name).value }));
}
for (const what of ["theory", "questions"]) {
  onClick(byId(`open-${what}`), () => byId(`${what}-file`).click());
  byId(`${what}-file`).addEventListener("change", () => open(what));
}
onClick(byId("save-theory"), () => download(`${stem()}.txt`, state.theory));
onClick(byId("save-questions"), () =>
  download(`${stem()}.questions.json`, questionFile(state), "application/json"),
);
onClick(byId("keep"), keepAnswer);
onClick(byId("why"), () => refresh(["why"]));
draft.onChangeElsewhere(() => adopt(draft.restore().restored, PAUSE));

byId("reader").append(...start.readers.map((name) => new Option(name)));
byId("theory").disabled = false;
const { restored, outdated } = draft.restore();
adopt(restored);
const unsaved = ["theory", "questions"].filter(
  (name) => start.values[name].length && !same(restored[name], start.values[name]),
);
if (start.name && unsaved.length) {
  const onDisk = Object.fromEntries(unsaved.map((name) => [name, start.values[name]]));
  const news = outdated.length ? "The file has changed since." : "They are not in the file.";
  const reload = () => changeWithUndo(onDisk, "Loaded the file.");
  notify(`Your edits were restored. ${news}`, button("Load the file", reload, "reload"));
}
