// When the control that has the focus is redrawn or hidden, the one in its place gets it.
const CONTROLS = "button, input, select, textarea, summary";
const controlsIn = (box) => [...box.querySelectorAll(CONTROLS)].filter((each) => each.checkVisibility());
let last = null; // the control, and its place among those of each box round it

addEventListener("focusin", ({ target }) => {
  const places = [];
  for (let box = target.parentElement; box; box = box.parentElement) {
    if (box.id || box === document.body) places.push([box, controlsIn(box).indexOf(target)]);
  }
  last = { target, places };
});
addEventListener("pointerdown", ({ target }) => target === last?.target || (last = null));

function restore() {
  if (!last || last.target.checkVisibility()) return;
  if (![document.body, last.target].includes(document.activeElement)) return;
  for (const [box, place] of last.places) {
    const controls = controlsIn(box);
    if (controls.length) return (controls[place] ?? controls.at(-1)).focus({ preventScroll: true });
  }
}

new MutationObserver(restore).observe(document.body, {
  subtree: true,
  childList: true,
  attributeFilter: ["hidden"],
});
