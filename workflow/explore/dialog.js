// The dialog that explains a term or a bound.
function openDialog(title, ...content) {
  $("#title").textContent = title;
  $("#about > div").replaceChildren(...content);
  $("#about").showModal();
  $("#about").scrollTop = 0;
}

const explain = (term) => openDialog(term, element("p", {}, data.terms[term]));

// A formula writes e_N for a subscript, and ^(j − m) for a power.
const typeset = (formula) => formula.split(/(_\w\b|[_^]\([^)]*\))/).map((part, k) =>
  (k % 2 ? element(part[0] == "_" ? "sub" : "sup", {}, part.slice(1).replace(/^\(|\)$/g, "")) : part));

// A link to the case in which the bound lies furthest under the test error.
function failureLink(bound, text) {
  const href = addressOf(bound.fails, [...new Set([...data.opening.bounds, bound.name])]);
  const onclick = (event) => {
    event.preventDefault();
    $("#about").close();
    go(href);
    $("#comparison .plot").scrollIntoView({ block: "nearest" });
  };
  return element("a", { href, onclick }, text);
}

function failure(bound) {
  if (!bound.fails) return bound.kind == "false" ? ["No case on this page has its mean under the test error."] : [];
  const one = data.cases.find((each) => KEYS.every((key) => each[key] === bound.fails[key])), { mean, error } = entry(one, bound);
  return [failureLink(bound, "See it fall under the test error"), ` on ${one.dataset} (${setting(one)}), where it is ${rounded(mean)} and the error is ${rounded(error)}.`];
}

function describe(quantity) {
  if (quantity.kind == "measure") return explain(quantity.term ?? quantity.label);
  const { label, kind, standing, words, docstring, formula, symbols, conditions, source, record } = quantity;
  const meanings = symbols.map(([symbol, meaning]) => element("li", {}, element("var", {}, ...typeset(symbol)), ": ", meaning));
  const entries = [
    ["Its author says", docstring],
    ["It claims that the true error is at most", formula && element("span", {}, ...typeset(formula))],
    ["Symbols", formula && meanings.length && element("ul", {}, ...meanings)],
    ["Conditions", conditions],
    ["In this study", record.join(" ")],
    ["Source", source],
  ].filter(([, content]) => content);
  openDialog(
    label,
    element("p", { className: `standing ${kind}` }, standing),
    element("p", {}, words),
    element("p", {}, ...failure(quantity)),
    element("dl", {}, ...entries.flatMap(([term, content]) => [element("dt", {}, term), element("dd", {}, content)])),
  );
}
