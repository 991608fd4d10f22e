// What differs from the start is kept twice: by the browser, at once and with no server; and by
// the server, for another port or browser.
import { post } from "./api.js";
import { complain } from "./dom.js";

export const same = (first, second) => JSON.stringify(first) === JSON.stringify(second);

export class Draft {
  constructor(start) {
    this.start = start;
    this.key = `draft ${start.draft_name}`;
    this.sending = Promise.resolve();
  }

  #stored() {
    if (!this.start.draft_in_browser) return null;
    try {
      const draft = JSON.parse(localStorage.getItem(this.key));
      return draft?.version === 1 ? draft : null;
    } catch {
      return null;
    }
  }

  // `outdated` are the edited parts whose file has changed since.
  restore() {
    const { values, fingerprints, readers, defaults, draft } = this.start;
    const [newest] = [this.#stored(), draft].filter(Boolean).sort((a, b) => b.saved - a.saved);
    const restored = structuredClone(values);
    const outdated = [];
    for (const [name, { value, over }] of Object.entries(newest?.changes ?? {})) {
      const hasMoved = over !== fingerprints[name] && !defaults.includes(name);
      const isOutdated = hasMoved && !same(value, values[name]);
      if (isOutdated && name !== "theory" && name !== "questions") continue; // a new option wins
      if (isOutdated) outdated.push(name);
      restored[name] = value;
    }
    if (!readers.includes(restored.reader)) restored.reader = values.reader;
    return { restored, outdated };
  }

  keep(state) {
    const { values, fingerprints } = this.start;
    const changes = Object.fromEntries(
      Object.keys(values)
        .filter((name) => !same(state[name], values[name]))
        .map((name) => [name, { value: state[name], over: fingerprints[name] }]),
    );
    const draft = { version: 1, saved: Date.now(), changes };
    let isStored = this.start.draft_in_browser;
    try {
      if (isStored) localStorage.setItem(this.key, JSON.stringify(draft));
    } catch {
      isStored = false;
    }
    this.newest = draft;
    this.sending = this.sending.then(async () => {
      if (draft !== this.newest) return;
      const { error } = await post(`/draft/${this.start.draft_name}`, draft);
      if (error && !isStored) complain(`Your edits are not being kept, so save them. ${error}`);
    });
  }

  // Without this, a tab left open would write its old text over another's edits.
  onChangeElsewhere(action) {
    addEventListener("storage", (event) => event.key === this.key && action());
  }
}
