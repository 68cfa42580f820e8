// One submission: all its feedback, and its code with the findings beside the lines.

const OUTCOMES = { x: "Grader fault", r: "For staff", f: "Failed", n: "Not run", p: "Passed" };

function studentView(anchor) {
  const at = data.submissions.findIndex((one) => one.anchor === anchor);
  if (at < 0) return null;
  const submission = data.submissions[at], detail = part(`s${at}`);
  const files = new Map(detail.files.map(([name, id]) => [name, listing(name, id)]));
  const lineAt = ([file, line]) => files.get(file)?.lines[line - 1];
  annotate(detail.rows, lineAt);
  const listed = [...new Set(table.found.map((one) => one.submission))];
  return [
    make("nav.steps", { "aria-label": "Students" },
      make("a", { href: `#students?${table.query}` }, "Back to the table"),
      pager(listed, listed.indexOf(submission), "Submission", address)),
    studentHead(submission, at, detail, files),
    make("div.desk", feedback(detail, lineAt), source(files)),
  ];
}

function studentHead(submission, at, detail, files) {
  const { score, students } = submission;
  const facts = [detail.source !== submission.label && detail.source,
    detail.time && `handed in ${detail.time}`,
    detail.old !== null && `${amount(detail.old)} on Gradescope`,
    detail.level && `level ${detail.level}`];
  const pairs = data.pairs.filter((pair) => [pair.first, pair.second].includes(at));
  return make("section",
    make("div.headline", make("h2", submission.label),
      make("p.score", score === null ? "Not graded" : amount(score),
        score !== null && make("small", ` of ${amount(data.maximum)}`))),
    students.map((one) => make("p.soft", students.length > 1 && `${one.label}: `, one.ids.join(" · "))),
    make("p.soft", facts.filter(Boolean).join(" · "), " ", stateTags(students[0])),
    files.size && make("p.soft.files.screen", "Code:", [...files].map(([name, { element }]) =>
      make("button.jump", { type: "button", onclick: () => goTo(element.parentElement, "start") }, name))),
    detail.notes.map((note) => make("p", note)),
    pairs.length && make("p", "Similar code: ", pairs.map((pair, n) => [n && ", ",
      make("a", { href: pairAddress(pair) },
        `${data.submissions[pair.first + pair.second - at].label} (${pair.file})`)])),
    detail.concerns.map((one) => make("div.notice", make("b", one.why), " ", one.action,
      one.lines.length && make("pre.paste", one.lines.join("\n")))));
}

/** Mark each finding's lines, and put its words under the first run of them. */
function annotate(rows, lineAt) {
  const said = new Map();
  for (const row of rows) {
    for (const { places, beside, note } of (row.findings ?? []).filter((one) => one.places)) {
      const lines = places.map(lineAt).filter(Boolean);
      if (!lines.length) continue;
      for (const line of lines) line.classList.add(note ? "noted" : "marked");
      let [file, number] = places.find(lineAt);
      while (lines.includes(lineAt([file, number + 1]))) number += 1;
      const key = JSON.stringify([file, number, beside]);
      if (said.has(key)) {
        said.get(key).append(`, ${row.name}`);
        continue;
      }
      said.set(key, make("b", row.name));
      let last = lineAt([file, number]);
      while (last.nextSibling?.matches(".beside")) last = last.nextSibling;
      last.after(make(note ? "div.beside.note" : "div.beside", { role: "note" }, said.get(key),
        beside.map((text) => text && make("p", text))));
    }
  }
}

function feedback(detail, lineAt) {
  const finding = ({ text, hint, note, places }) => {
    const place = places?.find(lineAt);
    return make(note ? "div.finding.note" : "div.finding", text && make("pre", text),
      hint && make("p.hint", hint),
      place && make("button.jump", { type: "button", onclick: () => goTo(lineAt(place)) },
        `Go to ${place[0]}, line ${place[1]}`));
  };
  const check = (row) => make("article.check",
    make("div.headline",
      make("h4", row.name, " ", make("code.soft", row.id), " ",
        (row.tags ?? []).map((tag) => [make("span.tag", tag), " "])),
      make("span.number", row.most ? `${amount(row.score)} of ${amount(row.most)}`
        : row.score ? amount(row.score) : make("span.soft", "no points"))),
    (row.findings ?? []).map(finding),
    (row.pictures ?? []).map((id) => make("img", { src: part(id), alt: `Screenshot: ${row.name}` })),
    row.trace && make("details", row.outcome === "x" ? { open: "" } : {},
      make("summary", "The error, for staff"), make("pre", row.trace)));
  const groups = Object.entries(OUTCOMES).map(([outcome, label]) => {
    const rows = detail.rows.filter((row) => row.outcome === outcome);
    return rows.length && [make(`h3.key.is-${outcome}`, `${label} (${rows.length})`), rows.map(check)];
  });
  return make("section.feedback", { "aria-label": "Feedback" },
    detail.summary && make("pre", detail.summary), groups);
}

function source(files) {
  const shown = [...files].map(([name, { element, lines }], at) => {
    const notes = element.querySelectorAll(".beside").length;
    return make("details.file", notes || !at ? { open: "" } : {},
      make("summary", make("h3", name), " ", make("span.soft", counted(lines.length, "line"),
        notes && `, ${counted(notes, "finding")}`)), element);
  });
  return make("section.source", { "aria-label": "Code", tabindex: "0" },
    files.size ? shown : make("p.soft", "None of the assignment's files could be read."));
}
