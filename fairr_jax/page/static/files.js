// Opening and saving, what has become of the files meanwhile, and the shelf of replaced work.
import { post, upload } from "./api.js";
import { button, byId, complain, counted, dismiss, download, element, labelled, notify, onClick } from "./dom.js";
import { FILES, same } from "./draft.js";
import { questionFile } from "./questions.js";

const AS_TEXT = /\.(md|markdown|txt)$/i;

export class Files {
  #problems = {}; // by part: why its file cannot be read

  // `onChange` is called after the draft has been changed.
  constructor(draft, onChange) {
    Object.assign(this, { draft, start: draft.start, onChange });
    for (const part of FILES) {
      onClick(byId(`open-${part}`), () => byId(`${part}-file`).click());
      byId(`${part}-file`).addEventListener("change", () => this.#open(part));
    }
    onClick(byId("save-theory"), () => this.save());
    onClick(byId("save-questions"), () => {
      const content = questionFile(draft.get("logic"), draft.get("questions"));
      download(`${this.#stem()}.questions.json`, content, "application/json");
    });
    addEventListener("keydown", (event) => {
      if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.save();
    });
    const restored = FILES.filter((part) => this.start.names[part] && draft.isUnsaved(part));
    if (restored.length) {
      const news = restored.some((part) => draft.isOutdated(part)) ? "The file has changed since." : "They are not in the file.";
      notify(`Your edits were restored. ${news}`, this.#loadButton(restored));
    }
  }

  #name = () => this.draft.get("opened") || this.start.names.theory || "";
  #stem = () => this.#name().replace(/(\.\w+)?(\.gz)?$/, "") || "theory";
  #writesFile = () => this.start.saves && !this.draft.get("opened");
  #loadButton = (parts) => button("Load the file", () => this.#load(parts), "reload");

  known() {
    return Object.fromEntries(FILES.map((part) => [part, this.#problems[part]?.fingerprint ?? this.start.fingerprints[part]]));
  }

  #learn(part, file) {
    this.#problems[part] = file.problem ? file : null;
    if (file.problem) return;
    const wasSaved = !this.draft.isUnsaved(part);
    this.start.values[part] = file.value;
    this.start.fingerprints[part] = file.fingerprint;
    if (wasSaved && this.draft.changes[part]) this.draft.rebase(part, file.value);
  }

  // A file has changed outside this page.
  notice(part, file) {
    const [name, before] = [this.start.names[part], this.draft.get(part)];
    this.#learn(part, file);
    if (file.problem) return complain(`${file.problem}. The page still has its own copy.`);
    this.onChange();
    if (part === "theory" && this.draft.get("opened")) return;
    if (this.draft.isOutdated(part)) {
      notify(`${name} has changed outside this page, and so has your copy.`, this.#loadButton([part]));
    } else if (!same(before, file.value)) {
      notify(`${name} has changed outside this page, and was loaded.`);
    }
  }

  async #load(parts) {
    const reply = await this.draft.inTurn(() => post(`/now/${this.start.draft_name}`, { files: {}, draft: this.draft.over }));
    const problem = reply.error ?? parts.map((part) => reply.files[part].problem).find(Boolean);
    if (problem) return complain(problem);
    for (const part of parts) this.#learn(part, reply.files[part]);
    const values = Object.fromEntries(parts.map((part) => [part, this.start.values[part]]));
    this.#replace(parts.includes("theory") ? { ...values, opened: "" } : values, "Loaded the file.");
  }

  async #open(part) {
    const chooser = byId(`${part}-file`);
    const [file] = chooser.files;
    if (!file) return;
    const reply = await upload(`/open/${part}`, file, this.draft.get("reader"));
    chooser.value = ""; // so that the same file can be opened again
    if (reply.error) return complain(reply.error);
    if (!this.start.logics.includes(reply.logic)) delete reply.logic;
    this.#replace(part === "theory" ? { ...reply, opened: file.name } : reply, `Opened ${file.name}.`);
  }

  #shelveUnsaved(parts) {
    for (const part of FILES) {
      if (parts.includes(part) && this.draft.isUnsaved(part)) this.draft.shelve(part);
    }
  }

  #replace(values, message) {
    const { draft } = this;
    const parts = Object.keys(values);
    const before = parts.map((part) => [part, draft.get(part), draft.changes[part]?.over ?? this.start.fingerprints[part]]);
    const opened = draft.get("opened");
    this.#shelveUnsaved(parts.filter((part) => !same(values[part], draft.get(part))));
    draft.set(values);
    this.onChange();
    const undo = () => {
      this.#shelveUnsaved(parts.filter((part) => !same(values[part], draft.get(part))));
      for (const [part, value, over] of before) draft.restore({ part, value, opened, over });
      this.onChange();
      notify("Undone.");
    };
    notify(message, button("Undo", undo, "undo"));
  }

  save() {
    if (this.#writesFile()) return this.draft.inTurn(() => this.#write());
    const name = AS_TEXT.test(this.#name()) ? this.#name() : `${this.#stem()}.md`;
    download(name, this.draft.get("theory"));
  }

  async #write(over) {
    const { draft, start } = this;
    if (!this.#writesFile()) return;
    over ??= draft.isUnsaved("theory") ? draft.changes.theory.over : start.fingerprints.theory;
    const { error, file } = await post(`/save/${start.draft_name}`, { theory: draft.get("theory"), over });
    if (!file) return complain(`Not saved: ${error}`);
    const text = draft.get("theory"); // with what was typed meanwhile
    this.#learn("theory", file);
    if (!error) draft.rebase("theory", text);
    this.onChange();
    if (!error) return dismiss();
    if (!file.problem && !draft.isUnsaved("theory")) return notify(`${error} outside this page, and was loaded.`);
    const overwrite = () => {
      if (!file.problem) draft.shelve("theory", file.value, "", file.fingerprint);
      draft.inTurn(() => this.#write(file.fingerprint));
    };
    const choices = [this.#loadButton(["theory"]), button("Overwrite it", overwrite, "overwrite")];
    notify(`Not saved: ${file.problem ?? `${error} outside this page`}.`, ...choices);
  }

  show() {
    const { draft } = this;
    const isUnsaved = draft.isUnsaved("theory");
    byId("file-name").textContent = this.#name() || "Policy";
    byId("file-state").textContent = this.#writesFile() ? (isUnsaved ? "not saved" : "saved") : "";
    byId("save-theory").textContent = this.#writesFile() ? "Save" : "Download";
    document.title = `${isUnsaved ? "• " : ""}${this.#name() ? `${this.#name()} – ` : ""}FaiRR`;
    if (this.shown === draft.get("shelf")) return;
    this.shown = draft.get("shelf");
    byId("shelf").hidden = !this.shown.length;
    byId("shelf-count").textContent = `Replaced work (${this.shown.length})`;
    byId("shelved").replaceChildren(...this.shown.map((each) => this.#shelfRow(each)));
  }

  #shelfRow(entry) {
    const { draft } = this;
    const { part, value, saved } = entry;
    const what = part === "theory" ? `“${value.trim().slice(0, 60)}”` : counted(value.length, "question");
    const restore = () => {
      this.#shelveUnsaved([part]);
      draft.restore(entry);
      this.onChange();
    };
    const discard = () => {
      draft.set({ shelf: draft.get("shelf").filter((each) => !same(each, entry)) });
      this.onChange();
    };
    const said = element("span", "grow", `${new Date(saved).toLocaleString()}: ${what}`);
    const buttons = [button("Restore", restore, "restore"), button("Discard", discard, "discard")];
    return element("li", "bar", said, ...buttons.map((each) => labelled(each, `${each.textContent}: ${what}`)));
  }
}
