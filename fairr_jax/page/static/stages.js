// Asks the server for each pane that is out of date, in order, and says how that is going.
import { post } from "./api.js";
import { byId } from "./dom.js";

export class Stages {
  #due = new Set();
  #running = new AbortController();
  #timer = null;
  #label = "";
  hasFailed = false; // the server may be back, so the next action asks for everything again

  // A stage whose `request` gives nothing shows an empty reply.
  constructor(stages, onShown) {
    Object.assign(this, { stages, onShown });
  }

  #setBusy(label) {
    this.#label = label;
    this.showProgress(null);
    byId("busy").hidden = !label;
    document.body.ariaBusy = String(Boolean(label));
  }

  showProgress(progress) {
    byId("doing").textContent = progress?.text ?? this.#label;
    byId("progress").hidden = !progress?.total;
    if (progress?.total) Object.assign(byId("progress"), { max: progress.total, value: progress.done });
  }

  async #catchUp(signal) {
    for (const [name, { label, panes, request, show }] of Object.entries(this.stages)) {
      if (!this.#due.has(name)) continue;
      this.#setBusy(label);
      const fields = request();
      const reply = fields ? await post(`/${name}`, fields, signal) : {};
      signal.throwIfAborted();
      this.#due.delete(name);
      this.hasFailed ||= Boolean(reply.error);
      for (const id of panes) byId(id).classList.remove("stale");
      show(reply);
      this.onShown(name, reply);
    }
    this.#setBusy("");
  }

  // Drops the request under way, whose stage stays due.
  refresh(names, pause = 0) {
    this.#running.abort();
    clearTimeout(this.#timer);
    const { signal } = (this.#running = new AbortController());
    if (names.includes("prove")) this.#due.delete("why");
    for (const name of names) {
      this.#due.add(name);
      for (const id of this.stages[name].panes) byId(id).classList.add("stale");
    }
    this.#setBusy("Working…");
    const run = () => this.#catchUp(signal).catch((error) => signal.aborted || reportError(error));
    this.#timer = setTimeout(run, pause);
  }
}
