// The filters are kept in the address, so Back, a reload and a link all restore them.
const form = document.getElementById("filters");
const choices = [...form.querySelectorAll("select")];
const fields = [...choices, form.elements.text];
const plain = (text) => text.replace(/\s+/g, " ").trim().toLowerCase();
const textOf = (nodes) => plain([...nodes].map((node) => node.textContent).join(" "));

const theories = [...document.querySelectorAll(".theory")].map((node) => ({
  node,
  note: node.querySelector(".has-text"),
  text: textOf(node.querySelectorAll(".written, .sentence .searched")),
  pieces: [...node.querySelectorAll(".written > *, .sentence .searched")].map((node) => ({
    node,
    text: plain(node.textContent),
  })),
  errors: [...node.querySelectorAll(".error")].map((node) => ({
    node,
    text: textOf(node.querySelectorAll(".searched")),
  })),
}));

function filter() {
  const wanted = plain(form.elements.text.value);
  const chosen = choices.filter(({ value }) => value);
  let [shown, all] = [0, 0];
  for (const theory of theories) {
    const isInTheory = wanted !== "" && theory.text.includes(wanted);
    for (const { node, text } of theory.errors) {
      const fits = chosen.every(({ name, value }) => node.dataset[name] === value);
      node.hidden = !(fits && (isInTheory || text.includes(wanted)));
    }
    for (const { node, text } of theory.pieces) {
      node.classList.toggle("hit", isInTheory && text.includes(wanted));
    }
    const left = theory.errors.filter(({ node }) => !node.hidden).length;
    theory.node.hidden = left === 0;
    theory.note.hidden = !isInTheory;
    shown += left;
    all += theory.errors.length;
  }
  form.elements.shown.value = `${shown} of ${all} shown`;
  document.getElementById("clear").hidden = !wanted && !chosen.length;
}

function restore() {
  const kept = new URLSearchParams(location.hash.slice(1));
  for (const field of fields) field.value = kept.get(field.name) ?? "";
  for (const choice of choices) choice.selectedIndex = Math.max(choice.selectedIndex, 0);
  filter();
}

function keep() {
  const given = fields.filter(({ value }) => value).map(({ name, value }) => [name, value]);
  history.replaceState(null, "", `#${new URLSearchParams(given)}`);
}

for (const link of document.querySelectorAll("a.filter")) {
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    history.pushState(null, "", link.href);
    restore();
    document.getElementById("list").scrollIntoView();
    form.focus({ preventScroll: true });
  });
}
form.addEventListener("input", () => {
  filter();
  keep();
});
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("hashchange", restore);
form.hidden = false;
restore();
