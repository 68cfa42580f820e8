// Draws a file from its runs of colour. Each run begins with a letter that names its kind.

function listing(name, id) {
  const lines = [];
  let code = make("code");
  for (const run of part(id)) {
    run.slice(1).split("\n").forEach((text, at) => {
      if (at) {
        lines.push(make("div.line", { "data-line": String(lines.length + 1) }, code));
        code = make("code");
      }
      if (text) code.append(run[0] === "p" ? text : make(`span.${run[0]}`, text));
    });
  }
  return { lines, element: make("div.code", { role: "group", "aria-label": name }, lines) };
}
