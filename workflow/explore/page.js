// Fills in the page, and ties its controls to the address.
let view;

function drawControls({ one, bounds, levels, changes }) {
  for (const key of KEYS) {
    const isRoundless = key == "rounds" && !learnerOf(one).has_rounds;
    $(`[name=${key}]`).replaceChildren(...levels[key].map((level) => new Option(isRoundless ? "none" : level, level, false, level === one[key])));
  }
  for (const box of $$("#bounds input")) box.checked = namesOf(bounds).includes(box.value);
  $("#chooser summary").textContent = `Choose the bounds (${bounds.length} of ${BOUNDS.length} shown)`;
  $("#notice").textContent = changes.join(" ");
}

function draw() {
  view = readAddress();
  for (const part of [drawControls, drawComparison, drawRounds, drawMargins, drawTable]) part(view);
}

function go(address) {
  history.pushState(null, "", address);
  draw();
}

function writeOpening() {
  for (const [kind, finding] of Object.entries(data.answer)) $(`#answer .${kind} span`).textContent = finding;
  const thesis = BOUNDS.find(({ name }) => name == "lahaie");
  if (thesis?.fails) $("#answer .false").append(" ", failureLink(thesis, "See it fail."));
  $("#terms").append(...Object.entries(data.terms).flatMap(([term, text]) => [element("dt", {}, term), element("dd", {}, text)]));
  $("#bounds").append(...byKind(BOUNDS).map(([kind, own]) => {
    const boxes = own.map((bound) => element("label", {}, element("input", { type: "checkbox", value: bound.name }), mark(bound), bound.label));
    return element("fieldset", { className: kind }, element("legend", {}, KINDS[kind]), element("div", {}, ...boxes));
  }));
}

for (const [name, colour] of Object.entries(data.palette)) document.documentElement.style.setProperty(`--${name}`, colour);
dealMarks();
writeOpening();
draw();

$("#controls").onchange = () => go(addressOf(Object.fromEntries(new FormData($("#controls"))), namesOf(view.bounds)));
$("#bounds").onchange = () => go(addressOf(view.one, $$("#bounds :checked").map((box) => box.value)));
$("#reset").onclick = () => go(addressOf(view.one, data.opening.bounds));
$("#clear").onclick = () => go(addressOf(view.one, []));
window.onhashchange = draw;
for (const button of $$("[data-term]")) button.onclick = () => explain(button.dataset.term);
for (const [section, download] of Object.entries(DOWNLOADS)) $(`#${section} .download`).onclick = () => download(view);
for (const box of $$(".plot")) new ResizeObserver(() => refit(box)).observe(box);
