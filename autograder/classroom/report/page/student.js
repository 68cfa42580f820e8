// One submission: all its feedback, and its code with the findings beside the lines.

const OUTCOMES = { x: "Grader fault", r: "For staff", f: "Failed", n: "Not run", p: "Passed" };

function studentView([anchor], query) {
  const submission = byAnchor.get(anchor);
  if (!submission) return null;
  const detail = detailOf(submission), inTurn = query.get("grade");
  const files = new Map(detail.files.map((file) => [file.name, listing(file)]));
  annotate(detail.rows, ([file, line]) => files.get(file)?.lines[line - 1]);
  const listed = [...new Set(table.found.map((one) => one.submission))];
  return [
    make("nav.steps", { "aria-label": "Students" },
      make("a", { href: `#students?${table.query}` }, "Back to the table"),
      pager(listed, listed.indexOf(submission), "Submission", address)),
    studentHead(submission, detail, files),
    make("div.desk", feedback(submission, detail, files, inTurn), source(submission, files)),
  ];
}

/** Go to the next student who waits for points on a check. The table's filter goes first. */
function gradeNext(check, current) {
  const order = table.found.map((one) => one.submission), here = order.indexOf(current);
  const left = [...ungraded(check, table.found), ...current ? [] : ungraded(check)].filter((one) => one !== current);
  const next = left.find((one) => order.indexOf(one) > here) ?? left[0];
  location.hash = next ? `${address(next)}?${new URLSearchParams({ grade: check })}` : "#decisions";
}

function studentHead(submission, detail, files) {
  const { score, students } = submission, at = data.submissions.indexOf(submission);
  const facts = [detail.source !== submission.label && detail.source,
    detail.time && `handed in ${detail.time}`,
    detail.old !== null && `${amount(detail.old)} on Gradescope`,
    detail.level && `level ${detail.level}`];
  const similar = matchesOf(at).map((match) => {
    const place = match.files.findIndex(([number]) => number === at), more = match.files.length - 2;
    return make("a", { href: pairAddress(match, place || 1) },
      data.submissions[match.files[place ? 0 : 1][0]].label, more && ` and ${more} more`);
  });
  const panel = (subject, label) => decisionPanel(submission, subject, label);
  return make("section",
    make("div.headline", make("h2", submission.label),
      make("p.score", score === null ? "Not graded" : amount(score),
        score !== null && make("small", ` of ${amount(data.maximum)}`))),
    students.map((one) => make("p.soft", students.length > 1 && `${one.label}: `, one.ids.join(" · "))),
    make("p.soft", facts.filter(Boolean).join(" · "), " ", stateTags(students[0])),
    files.size && make("p.soft.files.screen", "Code:", [...files.values()].map(({ title, element }) =>
      button(title, () => goTo(element.parentElement, "start")))),
    detail.notes.map((note) => make("p", note)),
    similar.length && make("p", "Similar code: ", similar.map((link, n) => [n && ", ", link])),
    detail.concerns.map((one) => make("div.notice", make("b", one.why), " ", one.action)),
    make("div.whole", score !== null && panel({ check: "(confirm)" }, "Confirm the score as it stands"),
      panel({ check: "(total)", least: 0, most: data.maximum }, "Set the total"),
      panel({ check: "(days_late)", least: 0 }, "Set the days late"), panel({}, "Comment on the whole work"),
      make("p.screen", make("a", { href: detail.feedback }, "The file to hand back"))));
}

/** Mark each finding's lines, and put its words under the first run of them. */
function annotate(rows, lineAt) {
  const said = new Map();
  for (const row of rows) {
    for (const { places, beside, note, unrun } of (row.findings ?? []).filter((one) => one.places)) {
      const lines = places.map(lineAt).filter(Boolean);
      if (!lines.length) continue;
      for (const line of lines) line.classList.add(unrun ? "unrun" : note ? "noted" : "marked");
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
      last.after(make(note || unrun ? "div.beside.note" : "div.beside", { role: "note" }, said.get(key),
        beside.map((text) => text && make("p", text))));
    }
  }
}

/** Go to a line, and leave a way back to the button that led there. */
function visitLine(line, from) {
  document.querySelector(".back")?.remove();
  const leave = () => {
    back.remove();
    goTo(from);
    from.removeAttribute("tabindex");
  };
  const back = make("button.jump.back", { type: "button", onclick: leave }, "Back to the feedback");
  line.append(back);
  line.onkeydown = ({ key }) => key === "Escape" && back.isConnected && leave();
  goTo(line);
}

function feedback(submission, detail, files, inTurn) {
  const lineAt = ([file, line]) => files.get(file)?.lines[line - 1];
  const finding = ({ text, hint, note, places }) => {
    const place = places?.find(lineAt), file = files.get(place?.[0]);
    return make(note ? "div.finding.note" : "div.finding", text && make("pre", text),
      hint && make("p.hint", hint),
      place && button(`Go to ${file.title}, ${lineName(file.cells, place[1])}`,
        ({ target }) => visitLine(lineAt(place), target)));
  };
  const decisions = (row) => {
    const subject = { check: row.id, least: row.least, limit: row.limit, most: row.limit, inTurn: row.id === inTurn };
    const panel = decisionPanel(submission, subject, "Points or comment",
      subject.inTurn ? () => gradeNext(row.id, submission) : undefined);
    if (!subject.inTurn) return panel;
    panel.classList.add("in-turn");
    return [make("p.screen", make("b", { "data-left": row.id }), " ",
      button("Skip this student", () => gradeNext(row.id, submission))), panel];
  };
  const check = (row) => make("article.check",
    make("div.headline",
      make("h4", row.name, " ", make("code.soft", row.id), " ",
        (row.tags ?? []).map((tag) => [make("span.tag", tag), " "])),
      make("span.number", row.most ? `${amount(row.score)} of ${amount(row.most)}`
        : row.score ? amount(row.score) : make("span.soft", "no points"))),
    (row.findings ?? []).map(finding),
    (row.pictures ?? []).map((id) => make("img", { src: part(id), alt: `Picture: ${row.name}` })),
    row.trace && make("details", row.outcome === "x" ? { open: "" } : {},
      make("summary", "The error, for staff"), make("pre", row.trace)),
    decisions(row));
  const groups = Object.entries(OUTCOMES).map(([outcome, label]) => {
    const rows = detail.rows.filter((row) => row.outcome === outcome);
    return rows.length && [make(`h3.key.is-${outcome}`, `${label} (${rows.length})`), rows.map(check)];
  });
  return make("section.feedback", { "aria-label": "Feedback" },
    detail.summary && make("pre", detail.summary), groups);
}

/** Show the comments on a file's lines. A click on a line's number begins one. */
function lineComments(submission, file, { lines, element, cells }) {
  const panels = new Map();
  const panelAt = (line) => {
    if (!panels.has(line)) {
      panels.set(line, decisionPanel(submission, { file, line }, "Comment"));
      lines[line - 1]?.after(panels.get(line));
    }
    return panels.get(line);
  };
  const own = pending().filter((row) => row.anchor === submission.anchor && !isEmpty(row));
  for (const row of [...submission.decisions, ...own]) if (row.file === file) panelAt(row.line);
  element.addEventListener("click", ({ target }) => {
    if (target.matches(".line")) panelAt(lines.indexOf(target) + 1).open();
  });
  const choice = make("select", { onfocus: () => choice.length > 1 || choice.append(
    ...lines.flatMap((line, at) => line.matches(".line") && line.textContent.trim()
      ? make("option", { value: at + 1 }, `${lineName(cells, at + 1)}: ${line.textContent.trim().slice(0, 50)}`) : [])),
  }, make("option", { value: "" }, "Choose a line, or click its number"));
  return make("p.on-line.screen", field("Comment on", choice), " ",
    button("Write", () => choice.value && panelAt(Number(choice.value)).open()));
}

function source(submission, files) {
  const shown = [...files].map(([name, file], at) => {
    const { element, lines, title } = file, chooser = lineComments(submission, name, file);
    const notes = element.querySelectorAll(".beside").length;
    return make("details.file", notes || !at || element.querySelector(".decided") ? { open: "" } : {},
      make("summary", make("h3", title), " ", make("span.soft", counted(lines.length, "line"),
        notes && `, ${counted(notes, "finding")}`)), chooser, element);
  });
  return make("section.source", { "aria-label": "Code", tabindex: "0" },
    files.size ? shown : make("p.soft", "None of the assignment's files could be read."));
}
