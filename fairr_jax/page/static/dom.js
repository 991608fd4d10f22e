// Users' text enters the page only as text nodes.
export const byId = (id) => document.getElementById(id);

export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

// The second click of a double click would land on whatever took this button's place.
export function onClick(target, action) {
  target.addEventListener("click", (event) => event.detail > 1 || action());
  return target;
}

export const button = (text, action, className = "") =>
  onClick(element("button", className, text), action);

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function download(name, text, type = "text/plain") {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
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
