// What differs from the start is kept twice: by the browser, at once and with no server; and by
// the server, for another port or browser. A part with no change follows its file.
import { post } from "./api.js";
import { complain } from "./dom.js";

export const same = (first, second) => JSON.stringify(first) === JSON.stringify(second);
export const FILES = ["theory", "questions"];
const VERSION = 2;

export class Draft {
  changes = {}; // by part: its value, and the fingerprint of what it began from
  over = null; // when the server's draft, as last seen, was saved
  #agreed = {}; // that draft's changes
  #saved = 0;
  #sent = null; // when the last one that was sent was saved, since its reply may be lost
  #queue = Promise.resolve();

  // `onChange` hears of what another window did, and whether work of ours was shelved for it.
  constructor(start, onChange) {
    this.start = start;
    this.key = `draft ${start.draft_name}`;
    const stored = this.#stored();
    if (stored) {
      // The first version did not record what the server had.
      const { saved, changes, over = saved, agreed = changes, sent = null } = stored;
      [this.changes, this.over, this.#agreed, this.#saved, this.#sent] = [changes, over, agreed, saved, sent];
    }
    if (start.draft) this.receive(start.draft);
    else [this.over, this.#agreed] = [null, {}];
    this.#dropOverruled();
    this.onChange = onChange;
    addEventListener("storage", ({ key }) => {
      const theirs = key === this.key && this.isAlone && this.#stored();
      if (theirs && theirs.saved > this.#saved) this.receive(theirs);
    });
  }

  #stored() {
    if (!this.start.draft_in_browser) return null;
    try {
      const draft = JSON.parse(localStorage.getItem(this.key));
      return [1, VERSION].includes(draft?.version) ? draft : null;
    } catch {
      return null;
    }
  }

  #store() {
    if (!this.start.draft_in_browser) return false;
    const known = { over: this.over, agreed: this.#agreed, sent: this.#sent };
    try {
      localStorage.setItem(this.key, JSON.stringify({ ...this.#draft(), ...known }));
      return true;
    } catch {
      return false;
    }
  }

  #draft() {
    return { version: VERSION, saved: this.#saved, changes: this.changes };
  }

  // An option of the command wins over a choice that was made before it.
  #dropOverruled() {
    const { fingerprints, defaults, readers, logics } = this.start;
    const choices = { reader: readers, logic: logics };
    const stands = ([part, { value, over }]) =>
      !(part in choices) ||
      (choices[part].includes(value) && (over === fingerprints[part] || defaults.includes(part)));
    this.changes = Object.fromEntries(Object.entries(this.changes).filter(stands));
  }

  get(part) {
    return this.changes[part]?.value ?? this.start.values[part];
  }

  isUnsaved(part) {
    return !same(this.get(part), this.start.values[part]);
  }

  // Whether its file has changed since the edits began.
  isOutdated(part) {
    return this.isUnsaved(part) && this.changes[part].over !== this.start.fingerprints[part];
  }

  #put(part, value, over = this.isUnsaved(part) ? this.changes[part].over : this.start.fingerprints[part]) {
    this.changes = { ...this.changes, [part]: { value, over } };
    if (!this.isUnsaved(part)) delete this.changes[part];
  }

  set(values) {
    for (const [part, value] of Object.entries(values)) this.#put(part, value);
    this.#keep();
  }

  // The edits now count as made on the file as it is.
  rebase(part, value = this.get(part)) {
    this.#put(part, value, this.start.fingerprints[part]);
    this.#keep();
  }

  // Work that something else is about to replace stays on the shelf, until it is discarded.
  shelve(part, value = this.get(part), opened = this.get("opened"), over = this.changes[part]?.over) {
    const others = this.get("shelf").filter((each) => !same(each.value, value));
    const entry = { part, value, opened: part === "theory" ? opened : "", over: over ?? "", saved: Date.now() };
    if (value.length) this.#put("shelf", [entry, ...others]);
  }

  restore({ part, value, opened, over }) {
    this.#put(part, value, over);
    if (part === "theory") this.#put("opened", opened);
    this.set({ shelf: this.get("shelf").filter((each) => !same(each.value, value)) });
  }

  // Of a part that both have changed, theirs is taken, as it was kept first.
  receive(theirs) {
    const [mine, agreed] = [this.changes, this.#agreed];
    const isNews = theirs.saved !== this.#sent && theirs.saved > (this.over ?? 0);
    [this.over, this.#agreed] = [theirs.saved, theirs.changes];
    this.#saved = Math.max(this.#saved, theirs.saved);
    if (!isNews) return;
    const differs = (part, one, other) => !same(one[part]?.value, other[part]?.value);
    const isMine = (part) => differs(part, mine, agreed) && differs(part, mine, theirs.changes);
    const isContested = (part) => isMine(part) && differs(part, theirs.changes, agreed);
    const ownerOf = (part) => (part === "opened" && isContested("theory") ? "theory" : part);
    this.changes = { ...theirs.changes };
    for (const part of Object.keys(this.start.values)) {
      if (!isMine(part) || isContested(ownerOf(part))) continue;
      if (mine[part]) this.changes[part] = mine[part];
      else delete this.changes[part];
    }
    const lost = FILES.filter((part) => isContested(part) && mine[part]);
    for (const each of isContested("shelf") ? (mine.shelf?.value ?? []) : []) {
      this.shelve(each.part, each.value, each.opened, each.over);
    }
    for (const part of lost) this.shelve(part, mine[part].value, mine.opened?.value ?? "", mine[part].over);
    this.#store();
    this.onChange?.(lost.length > 0);
  }

  // One at a time, so that no reply about the draft or the file overtakes another.
  inTurn(action) {
    const done = this.#queue.then(action);
    this.#queue = done.catch(reportError);
    return done;
  }

  #keep() {
    this.#saved = Math.max(Date.now(), this.#saved + 1);
    this.#store();
    this.inTurn(() => this.send());
  }

  async send() {
    while (!same(this.changes, this.#agreed)) {
      this.#sent = this.#saved = Math.max(this.#saved, (this.over ?? 0) + 1);
      const [draft, isStored] = [this.#draft(), this.#store()];
      const reply = await post(`/draft/${this.start.draft_name}`, { ...draft, over: this.over });
      if (reply.error && !reply.draft) {
        if (!isStored) complain(`Your edits are not being kept, so save them. ${reply.error}`);
        return;
      }
      this.receive(reply.draft ?? draft);
      this.#store();
    }
  }
}
