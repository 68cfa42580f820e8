// Draws a file from its runs of colour. Each run begins with a letter that names its kind.

/** Keep the rest of a wrapped line deeper than its start, since indentation means something. */
function hang(line) {
  line.style.setProperty("--hang", `${Math.min(line.textContent.search(/[^ ]|$/), 16) + 2}ch`);
}
document.querySelectorAll(".line").forEach(hang);

/** A notebook's lines are counted within their cell. `cells` has each cell's number and first line. */
const cellOf = (cells, line) => cells.findLast(([, first]) => first <= line + 1);

function lineName(cells, line) {
  const [cell, first] = cellOf(cells, line) ?? [];
  return cell ? `cell ${cell}, line ${Math.max(line - first + 1, 1)}` : `line ${line}`;
}

function listing({ title, id, cells }) {
  const lines = [];
  let code = make("code");
  for (const run of part(id)) {
    run.slice(1).split("\n").forEach((text, at) => {
      if (at) {
        const number = lines.length + 1, [cell, first = 1] = cellOf(cells, number) ?? [];
        const isHeading = cells.length && (cell === undefined || number < first);
        lines.push(isHeading ? make("div.cell", cell && `Cell ${cell}`)
          : make("div.line", { "data-line": String(number - first + 1) }, code));
        code = make("code");
      }
      if (text) code.append(run[0] === "p" ? text : make(`span.${run[0]}`, text));
    });
  }
  lines.forEach(hang);
  return { title, cells, lines, element: make("div.code", { role: "group", "aria-label": title }, lines) };
}
