// Two similar files side by side. Matching passages carry the same number.

const pairAddress = ({ first, second, file }) => "#pair/" +
  [data.submissions[first].anchor, data.submissions[second].anchor, file]
    .map(encodeURIComponent).join("/");

function pairView(...names) {
  const wanted = `#pair/${names.map(encodeURIComponent).join("/")}`;
  const at = data.pairs.findIndex((one) => pairAddress(one) === wanted);
  if (at < 0) return null;
  const pair = data.pairs[at];
  const sides = [pair.first, pair.second].map((number) => {
    const detail = part(`s${number}`), [, id] = detail.files.find(([name]) => name === pair.file);
    return { submission: data.submissions[number], time: detail.time, ...listing(pair.file, id) };
  });
  pair.passages.forEach((passage, number) => {
    const spans = sides.map(({ lines }, side) => lines.slice(passage[2 * side] - 1, passage[2 * side + 1]));
    spans.forEach((lines, side) => {
      for (const line of lines) if (line.firstChild.textContent.trim()) line.classList.add("match");
      lines[0].append(make("button.badge", {
        type: "button", onclick: () => goTo(spans[1 - side][0]),
        "aria-label": `Match ${number + 1}, ${counted(lines.length, "line")}. Go to it in the other file`,
      }, String(number + 1)));
    });
  });
  return [
    make("nav.steps", { "aria-label": "Pairs" }, make("a", { href: "#similar" }, "Back to the pairs"),
      pager(data.pairs, at, "Pair", pairAddress)),
    make("section", make("h2", `${pair.file}: ${Math.round(100 * pair.share)}% alike`),
      make("p", "This is a lead to look at, not a finding of copying. No score is changed."),
      make("p.soft", "Matching lines are shaded. A number leads to the same passage in the other " +
        "file. Starter code and what many students share are not shaded.")),
    make("div.sides", sides.map(({ submission, time, element }) =>
      make("section.source", { "aria-label": submission.label, tabindex: "0" },
        make("div.owner", make("h3", make("a", { href: address(submission) }, submission.label)),
          time && make("span.soft", `Handed in ${time}`)), element))),
  ];
}
