// A spreadsheet with a case in each row. Like a case, it is in no draft.
import { bold, byId, complain, counted, download, element, labelled, onClick } from "./dom.js";
import { light } from "./editor.js";

const MAX_BYTES = 7_000_000; // in base 64, with the policy, this fits a request
let table = null;
let answers = null;
let changed = () => {};

export const tableNow = () => table;
export const onTable = (action) => (changed = action);

async function take(file) {
  if (!file) return;
  if (!/\.(csv|tsv|xlsx)$/i.test(file.name)) {
    return complain(`${file.name}: a table of cases is a .csv, .tsv or .xlsx file. A policy goes in with Open.`);
  }
  if (file.size > MAX_BYTES) return complain(`${file.name}: over the page's limit of 7,000,000 bytes for a table.`);
  const reader = new FileReader();
  reader.onerror = () => complain(`${file.name}: ${reader.error.message}`);
  reader.onload = () => {
    table = { name: file.name, content: reader.result.split(",")[1] ?? "", sheet: null, columns: {} };
    byId("deciding").checked = true;
    byId("table").hidden = false;
    byId("table-name").textContent = file.name;
    byId("sheet-name").value = "";
    byId("sheet-choice").hidden = !/\.xlsx$/i.test(file.name);
    changed();
  };
  reader.readAsDataURL(file);
}

function columnRow(header, matches) {
  const isOwn = (column) => column === header || column?.split(" to ").includes(header); // or one of two dates
  const own = matches.filter(({ column }) => isOwn(column));
  const said = own.map(({ condition, is_unsure: isUnsure, example }) =>
    element("p", isUnsure ? "doubted" : "", condition, example ? ` (read as in ${example})` : "", isUnsure ? " (unsure)" : ""),
  );
  const wording = labelled(element("input", ""), `What the column ${header} says`);
  Object.assign(wording, { value: table.columns[header] ?? "", placeholder: "Or say it: I earn ? a year." });
  wording.addEventListener("change", () => {
    if (wording.value) table.columns[header] = wording.value;
    else delete table.columns[header];
    changed();
  });
  return element("li", "", bold(header), ...(said.length ? said : [element("p", "", "Matched to no condition.")]), wording);
}

function caseRow({ number, cells, answer, value, because, follow_ups: followUps, doubts, sentences }) {
  const outcome = element("b", answer, value || answer || "Not decided");
  const head = element("summary", "", `Row ${number}: ${cells.find(Boolean) ?? ""} `, outcome);
  head.addEventListener("click", () => head.closest(".stale") || light("used", sentences));
  const said = [["", followUps && `It depends on: ${followUps}`], ["doubted", doubts && `Doubt: ${doubts}`]];
  const caveats = said.filter(([, text]) => text).map(([kind, text]) => element("p", kind, text));
  return element("li", "", element("details", "", head, element("p", "", because || cells.join(" · "))), ...caveats);
}

export function showTable({ error, rows, ...reply }) {
  answers = rows ? reply.file : null;
  byId("table-error").textContent = error ?? "";
  byId("table-hint").hidden = Boolean(rows || error);
  byId("decided").hidden = !rows;
  // A sentence for a column may be the cause, so it must stay within reach.
  byId("columns").hidden = !table || (!rows && !Object.keys(table.columns).length);
  if (!rows) return;
  const { summary, doubted, count, header, matches, warnings, sheet } = reply;
  const unsure = matches.filter(({ is_unsure: isUnsure }) => isUnsure).length;
  const unmatched = matches.filter(({ column }) => !column).map(({ condition }) => condition);
  const joint = matches.map(({ column }) => column).filter(Boolean);
  const notes = [
    doubted && `${counted(doubted, "row")} with a doubt.`,
    unsure && `${counted(unsure, "column")} matched unsurely.`,
    unmatched.length && `No column speaks of these; say what holds for every row in the case box. ${unmatched.join(" ")}`,
    count > rows.length && `The first ${rows.length} of ${count} rows are shown. The download has all.`,
    ...warnings,
  ];
  byId("sheet-name").placeholder = sheet ?? "";
  byId("table-summary").textContent = summary;
  byId("table-notes").replaceChildren(...notes.filter(Boolean).map((note) => element("li", "doubt", note)));
  byId("column-list").replaceChildren(...[...new Set([...header, ...joint])].filter(Boolean).map((name) => columnRow(name, matches)));
  byId("rows").replaceChildren(...rows.map(caseRow));
}

onClick(byId("open-table"), () => byId("table-file").click());
byId("table-file").addEventListener("change", ({ target }) => {
  take(target.files[0]);
  target.value = "";
});
byId("sheet-name").addEventListener("change", ({ target }) => {
  table.sheet = target.value || null;
  changed();
});
onClick(byId("close-table"), () => {
  table = null;
  byId("table").hidden = true;
  changed();
});
onClick(byId("save-table"), () => {
  const bytes = Uint8Array.from(atob(answers), (character) => character.charCodeAt(0));
  download(table.name.replace(/(\.\w+)$/, ".answers$1"), bytes, "application/octet-stream");
});
// Left to itself, the browser would open a dropped file in the page's place.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    if (type === "drop") take(event.dataTransfer.files[0]);
  });
}
