// Two similar files side by side. Matching passages carry the same number.

const matchesOf = (at) => data.matches.filter(({ files }) => files.some(([number]) => number === at));

/** A group is shown two at a time: its first file, and the one at `other`. */
const pairAddress = ({ files }, other = 1) => "#pair/" + [files[0], files[other]]
  .flatMap(([number, name]) => [data.submissions[number].anchor, name]).map(encodeURIComponent).join("/");

function pairView(first, firstName, second, secondName) {
  const find = ({ files }, anchor, wanted) =>
    files.find(([number, name]) => data.submissions[number].anchor === anchor && name === wanted);
  const at = data.matches.findIndex((one) =>
    find(one, first, firstName) === one.files[0] && find(one, second, secondName));
  if (at < 0) return null;
  const match = data.matches[at];
  const sides = [find(match, first, firstName), find(match, second, secondName)].map(([number, name]) => {
    const detail = part(`s${number}`);
    const group = matchesOf(number).find((one) => one !== match && one.kind !== "alike"
      && find(one, data.submissions[number].anchor, name));
    return { submission: data.submissions[number], time: detail.time, group,
      ...listing(detail.files.find((file) => file.name === name)) };
  });
  const other = match.files.indexOf(find(match, second, secondName));
  match.passages[other - 1]?.forEach((passage, number) => {
    const spans = sides.map(({ lines }, side) => passage[side].map((line) => lines[line - 1]).filter(Boolean));
    spans.forEach((lines, side) => {
      for (const line of lines) if (line.textContent.trim()) line.classList.add("match");
      lines[0]?.append(make("button.badge", {
        type: "button", onclick: () => goTo(spans[1 - side][0]),
        "aria-label": `Match ${number + 1}, ${counted(lines.length, "line")}. Go to it in the other file`,
      }, String(number + 1)));
    });
  });
  return [
    make("nav.steps", { "aria-label": "Similar code" }, make("a", { href: "#similar" }, "Back to the list"),
      pager(data.matches, at, "Entry", (one) => pairAddress(one))),
    make("section", make("h2", match.kind === "alike" ? `${Math.round(100 * match.share)}% alike` : data.kinds[match.kind]),
      make("p", "This is a lead to look at, not a finding of copying. No score is changed."),
      make("p.soft", match.kind === "alike"
        ? "Matching lines are shaded. A number leads to the same passage in the other file. Starter code is not shaded."
        : `${match.holders} of ${counted(data.submissions.length, "submission")} have this answer.`)),
    make("div.sides", sides.map(({ submission, time, title, element, group }) =>
      make("section.source", { "aria-label": submission.label, tabindex: "0" },
        make("div.owner", make("h3", make("a", { href: address(submission) }, submission.label)),
          make("span.soft", title, time && `, handed in ${time}`), " ",
          group && make("a", { href: pairAddress(group) }, `${group.holders - 1} more with this answer`)),
        element))),
  ];
}
