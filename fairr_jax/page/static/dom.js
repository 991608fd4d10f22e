// Users' text enters the page only as text nodes.
export const byId = (id) => document.getElementById(id);

export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export const bold = (text) => element("b", "", text);

// The second click of a double click would land on whatever took this button's place. A pane that
// is out of date does nothing, but unlike an inert one it keeps the focus.
export function onClick(target, action) {
  target.addEventListener("click", (event) => {
    if (event.detail < 2 && !target.closest(".stale:not(#questions)")) action();
  });
  return target;
}

export function button(text, action, className = "") {
  return onClick(Object.assign(element("button", className, text), { type: "button" }), action);
}

export const labelled = (target, ariaLabel) => Object.assign(target, { ariaLabel });

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function download(name, content, type = "text/plain") {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// A text area whose value is set keeps its history, and Ctrl+Z would splice the two texts. A new
// one has none. So listen on what is round a text area, and never on it.
export function replaceText(id, text) {
  const old = byId(id);
  if (old.value === text) return;
  const [hadFocus, caret] = [document.activeElement === old, old.selectionStart];
  const fresh = Object.assign(old.cloneNode(), { value: text });
  old.replaceWith(fresh);
  fresh.setSelectionRange(caret, caret);
  if (hadFocus) fresh.focus({ preventScroll: true });
}

export function notify(text, ...actions) {
  byId("notice").className = "";
  byId("notice").replaceChildren(text, ...actions, button("Close", dismiss));
}

export function complain(text) {
  notify(text);
  byId("notice").className = "error";
}

export function dismiss() {
  byId("notice").className = "";
  byId("notice").replaceChildren();
}
