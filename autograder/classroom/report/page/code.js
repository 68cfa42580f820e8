// Draws a file from its runs of colour. Each run begins with a letter that names its kind.

/** Keep the rest of a wrapped line deeper than its start, since indentation means something. */
function hang(line) {
  line.style.setProperty("--hang", `${Math.min(line.textContent.search(/[^ ]|$/), 16) + 2}ch`);
}
document.querySelectorAll(".line").forEach(hang);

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
  lines.forEach(hang);
  return { lines, element: make("div.code", { role: "group", "aria-label": name }, lines) };
}
