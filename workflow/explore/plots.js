// The three plots. Their legends are the page's own, so that no choice of bounds squeezes them.
const TICKS = [0, 0.2, 0.4, 0.6, 0.8, 1];
const ERROR_AXIS = { range: [0, 1.03], tickvals: TICKS, ticktext: [...TICKS.slice(0, -1), "≥ 1"], title: { text: "Error, or bound on it" } };
const OTHER_ROUNDS = { kind: "measure", label: "Training rows at other rounds", term: "Margin", colour: "#C3C9D1", dash: "solid" };
const PARTS = {
  train: { ...TRAIN_ERROR, label: "Training rows", term: "Margin" },
  test: { ...TEST_ERROR, label: "Test rows", term: "Margin" },
};

const escaped = (text) => element("p", {}, text).innerHTML; // Plotly reads tags in a label
const drawn = (value) => (value == null ? null : Math.max(0, Math.min(value, 1)));

// Means along one axis, with their intervals.
function trace(quantity, cases, axis, style) {
  const { name, label, standing, colour, dash, symbol } = quantity, rows = cases.map((one) => entry(one, quantity));
  const reach = (end) => rows.map((row) => (row[end] == null ? null : Math.abs(drawn(row[end]) - drawn(row.mean))));
  return {
    meta: name, line: { color: colour, dash, width: 1.6 }, cliponaxis: false,
    marker: { color: colour, symbol, size: quantity.size ?? (symbol ? 8 : 3), line: { color: colour, width: quantity.size ? 2 : 1 } },
    [axis]: rows.map(({ mean }) => drawn(mean)),
    [`error_${axis}`]: { array: reach("high"), arrayminus: reach("low"), color: colour, thickness: 1, width: 0 },
    hovertext: rows.map(({ mean, seeds }, k) => (mean == null ? "" : [`${escaped(label)}: ${rounded(mean)}`, standing, `${seeds} of ${cases[k].runs} seeds`].filter(Boolean).join("<br>"))),
    hoverinfo: "text", ...style,
  };
}

// The page gives each plot its size. Left to itself, Plotly takes it from a box that it has emptied.
function plot(section, traces, height, xaxis, yaxis, shapes = []) {
  const box = $(`${section} .plot`), axis = { automargin: true, fixedrange: true };
  const layout = {
    width: box.clientWidth, height, xaxis: { ...axis, ...xaxis }, yaxis: { ...axis, ...yaxis }, shapes,
    dragmode: false, showlegend: false, margin: { l: 10, r: 10, t: 6, b: 10 }, font: { family: "system-ui, sans-serif" },
  };
  box.style.height = `${height}px`;
  Plotly.react(box, traces, layout, { displayModeBar: false });
  box.removeAllListeners("plotly_click");
  box.on("plotly_click", ({ points: [point] }) => {
    const quantity = [...MEASURES, ...BOUNDS].find(({ name }) => name == point.data.meta);
    if (quantity) describe(quantity);
  });
}

function refit(box) {
  if (box.layout && box.clientWidth && box.layout.width != box.clientWidth) Plotly.relayout(box, { width: box.clientWidth });
}

// A section with nothing to plot shows its reason alone.
function explainGaps(section, lines, isEmpty = false) {
  $(`${section} .missing`).replaceChildren(...lines.map((line) => element("li", {}, line)));
  for (const part of $$(`${section} > :is(.plot, .legend, .aside)`)) part.style.display = isEmpty ? "none" : "";
}

function gaps(quantities, cases, place) {
  const lines = new Map(); // the quantities that lack a value in the same places for the same reason
  for (const quantity of quantities) {
    const lacking = cases.filter((one) => entry(one, quantity).mean == null);
    for (const reason of new Set(lacking.map((one) => entry(one, quantity).reason))) {
      const own = lacking.filter((one) => entry(one, quantity).reason == reason);
      const why = `${own.length < cases.length ? ` ${place(own)}` : ""}: ${reason}.`;
      lines.set(why, [...(lines.get(why) ?? []), `“${quantity.label}”`]);
    }
  }
  return [...lines].map(([why, labels]) => `No value for ${labels.join(", ")}${why}`);
}

function drawComparison({ one, bounds }) {
  const cases = alongside(one, "dataset"), rowHeight = Math.max(30, 8 + 4.5 * bounds.length);
  const error = { ...TEST_ERROR, symbol: "line-ns", size: 16, dash: null };
  const lane = (offset) => ({ mode: "markers", y: cases.map((_, row) => row + offset) });
  const traces = [
    trace(error, cases, "x", lane(0)),
    ...bounds.map((bound, k) => trace(bound, cases, "x", lane(0.8 * ((k + 0.5) / bounds.length - 0.5)))),
  ];
  const band = (row) => ({ type: "rect", layer: "below", y0: row - 0.47, y1: row + 0.47 });
  const useless = cases.map((each, row) => (
    { ...band(row), x0: Math.min(entry(each, CONSTANT).mean ?? 0.5, 0.5), x1: 1.03, fillcolor: data.palette.useless, opacity: 0.7, line: { width: 0 } }));
  const chosen = { ...band(cases.indexOf(one)), name: "chosen", xref: "paper", x0: 0, x1: 1, fillcolor: "#FFD84D33", line: { color: "#B58900", width: 1.5 } };
  const ticktext = cases.map((each) => {
    const name = each.dataset.match(/.{1,14}/g).join("<br>");
    return each == one ? `<b>▸ ${name}</b>` : name;
  });
  const rows = { tickvals: cases.map((_, row) => row), ticktext, range: [cases.length - 0.5, -0.5], showgrid: false, zeroline: false };
  $("#comparison h2").textContent = `Bounds on each dataset: ${setting(one)}`;
  drawLegend("#comparison", [error, ...bounds.map((bound) => ({ ...bound, dash: null }))]);
  explainGaps("#comparison", gaps([error, ...bounds], cases, (own) => `on ${own.map((each) => each.dataset).join(", ")}`));
  plot("#comparison", traces, 56 + rowHeight * cases.length, { ...ERROR_AXIS, side: "top" }, rows, [...useless, chosen]);
}

function drawRounds({ one, bounds }) {
  if (!learnerOf(one).has_rounds) return explainGaps("#rounds", ["There is no curve: this learner has no rounds."], true);
  const cases = alongside(one, "rounds"), x = cases.map((each) => each.rounds), quantities = [...MEASURES, ...bounds];
  const now = { type: "line", x0: one.rounds, x1: one.rounds, yref: "paper", y0: 0, y1: 1, layer: "below", line: { color: "#FFD84D55", width: 12 } };
  const curves = [...bounds, ...MEASURES].map((quantity) => trace(quantity, cases, "y", { x, mode: "lines+markers" })); // thin lines on top
  drawLegend("#rounds", quantities);
  explainGaps("#rounds", gaps(quantities, cases, (own) => `at round ${own.map((each) => each.rounds).join(", ")}`));
  plot("#rounds", curves, 340, { type: "log", tickvals: x, title: { text: "Round (log scale)" } }, ERROR_AXIS, [now]);
}

function drawMargins({ one }) {
  if (one.no_margins) return explainGaps("#margins", [`There is no curve: ${one.no_margins}.`], true);
  const points = (quantiles, column) => ({ x: quantiles.map((row) => row[column]), y: quantiles.map((_, k) => k / (quantiles.length - 1)) });
  const curve = (quantiles, { colour, dash }, more) => ({ ...points(quantiles, 0), mode: "lines", line: { color: colour, dash, width: 1.8 }, ...more });
  const others = alongside(one, "rounds").filter((each) => each != one && each.margins.train);
  const traces = others.map((each) => curve(each.margins.train, OTHER_ROUNDS, { hovertext: `Round ${each.rounds}`, hoverinfo: "text" }));
  for (const [part, style] of Object.entries(PARTS)) {
    const [low, high] = [1, 2].map((column) => points(one.margins[part], column));
    traces.push(
      { x: [...low.x, ...high.x.reverse()], y: [...low.y, ...high.y.reverse()], fill: "toself", fillcolor: "#00000018", mode: "none", hoverinfo: "skip" },
      curve(one.margins[part], style, { name: style.label }),
    );
  }
  // A vote's margins lie within ±1. An SVM's may not, and then one range serves all its cases.
  const ends = data.cases.filter((each) => each.dataset == one.dataset && each.learner == one.learner)
    .flatMap((each) => Object.values(each.margins).flatMap((quantiles) => [quantiles[0][0], quantiles.at(-1)[0]]));
  const reach = 1.03 * Math.max(1, ...ends.map(Math.abs));
  drawLegend("#margins", [...Object.values(PARTS), ...(others.length ? [OTHER_ROUNDS] : [])]);
  explainGaps("#margins", []);
  plot("#margins", traces, 340, { range: [-reach, reach], title: { text: "Margin" } }, { range: [0, 1.03], title: { text: "Share of rows at or below" } });
}
