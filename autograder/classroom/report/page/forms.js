// The forms in which staff decide, and the list of what they have decided. Typing is kept at once.

const WHOLE = { "(total)": "Total", "(days_late)": "Days late", "(confirm)": "Confirmed", "": "Comment" };
const checkOf = (id) => data.checks.find((one) => one.id === id);

function inWords({ check, points, file, line }, submission) {
  const shown = file && submission && detailOf(submission).files.find(({ name }) => name === file);
  const about = file ? `${shown?.title ?? file}, ${lineName(shown?.cells ?? [], line)}`
    : checkOf(check)?.title ?? WHOLE[check] ?? check;
  return points === "" || points === null ? about : `${about}: ${points === "full" ? points : amount(points)}`;
}

const field = (label, input) => make("label", label, " ", input);

/** A form for points, a comment or both. `subject` has `least` and `most` if it takes points. */
function decisionForm(submission, subject, done) {
  const row = mine(submission, subject), remarks = checkOf(subject.check)?.remarks ?? [];
  const points = "least" in subject && make("input", {
    type: "number", name: "points", min: subject.least, max: subject.limit ?? "",
    step: subject.check === "(days_late)" ? "1" : "any", value: row?.points === "full" ? "" : row?.points ?? "",
  });
  const pass = subject.limit === 0 && !subject.least && make("input", { type: "checkbox" });
  const comment = make("textarea", { name: "comment", rows: "2" }, row?.comment);
  const state = make("span.soft", { role: "status" });
  if (pass) pass.checked = row?.points === "full";
  const keep = () => {
    const isValid = !points || points.validity.valid;
    const given = pass ? (pass.checked ? "full" : "") : points && isValid ? points.value : "";
    decide([submission, subject, { points: given, comment: comment.value }]);
    state.textContent = isValid ? "Kept in this browser." : `The points are not kept. ${points.validationMessage}`;
  };
  const boxes = remarks.map(({ text }) => {
    const box = make("input", { type: "checkbox", oninput: () => {
      const others = comment.value.split("\n").filter((line) => line && !text.split("\n").includes(line));
      comment.value = [...others, ...box.checked ? [text] : []].join("\n");
      const off = remarks.reduce((sum, one, at) => sum + one.deduct * boxes[at].checked, 0);
      points.value = Number(Math.max(subject.limit - off, 0).toFixed(4));
    } });
    box.checked = comment.value.includes(text);
    return box;
  });
  const form = make("form.decide.screen", {
    oninput: keep,
    onsubmit: (event) => {
      event.preventDefault();
      if (subject.inTurn && points.value === "" && !pass?.checked) {
        if (pass) pass.checked = true;
        points.value = subject.limit;
        keep();
      }
      done();
    },
    onkeydown: (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
      if (boxes.includes(event.target) && /^[1-9]$/.test(event.key)) boxes[event.key - 1]?.click();
    },
  },
  remarks.map(({ text, deduct }, at) => make("label.remark", boxes[at], " ", at < 9 && make("kbd", String(at + 1)),
    ` ${text} `, deduct && make("span.soft", amount(-deduct)))),
  pass ? make("label.remark", pass, " Count it as passed")
    : points && field(WHOLE[subject.check] ?? `Points, of ${amount(subject.limit)}`, points),
  field("Comment for the student", comment),
  make("p", make("button.button", subject.inTurn ? "Next ungraded" : "Done"), " ",
    subject.inTurn && make("span.soft", "Enter goes on. Empty points become full marks. "), state));
  return form;
}

/** What is decided about a subject, and a button that opens its form. */
function decisionPanel(submission, subject, label, whenDone) {
  const panel = make("div.decided");
  const draw = () => {
    const rows = kept.get(), row = mine(submission, subject, rows);
    const gone = Object.values(rows).flatMap(replaced);
    const isHere = (one) => one.file ? one.file === subject.file && one.line === subject.line
      : !subject.file && one.check === (subject.check ?? "");
    const earlier = submission.decisions.filter(isHere).map((one) => {
      const undo = { ...subject, group: one.id, withdraws: one.id };
      return make("p", make(gone.includes(one.id) ? "s" : "span", make("b", inWords(one, submission)), ` ${one.comment} `,
        make("span.soft", `by ${one.by}`)), " ", one.disputed && [make("span.tag.warn", "graders disagree"), " "],
      !gone.includes(one.id) && button("Withdraw", () => { decide([submission, undo, {}]); draw().focus(); }));
    });
    const opener = button(label, () => panel.open());
    const isNew = row && !hasArrived(row) && !isEmpty(row);
    panel.replaceChildren(...earlier, make("p", isNew && [make("span.tag.new", "yours"), " ",
      make("b", inWords(row, submission)), ` ${row.comment} `], opener));
    return opener;
  };
  panel.open = () => {
    if (subject.check === "(confirm)") {
      const row = mine(submission, subject);
      decide([submission, subject, row && !isEmpty(row) ? {} : { points: String(submission.score) }]);
      return draw().focus();
    }
    const form = decisionForm(submission, subject, whenDone ?? (() => draw().focus()));
    panel.lastChild.replaceWith(form);
    const first = form.querySelector("input, textarea");
    first.focus();
    if (first.type === "number") first.select();
  };
  draw();
  return panel;
}

/** Give each group with one cause a comment for all. It goes to the check that shows the cause. */
function groupComments() {
  for (const place of document.querySelectorAll("[data-cause]")) {
    const cause = Number(place.dataset.cause), group = data.causes[cause].id;
    const members = () => data.submissions.filter((one) => cause in one.causes)
      .map((one) => [one, { check: data.checks[one.causes[cause]]?.id, group }]);
    place.append(make("details", { ontoggle: ({ target }) => {
      const rows = kept.get();
      const said = members().map((one) => mine(...one, rows)).find(Boolean);
      target.querySelector("textarea").value = said?.comment ?? "";
    } }, make("summary", "Comment for all"), make("div.decide", field("Each of them gets this", make("textarea", {
      rows: "3", oninput: ({ target }) => decide(...members().map((one) => [...one, { comment: target.value }])),
    })))));
  }
}

function decisionsView() {
  const rows = pending(), said = make("div", { role: "status" });
  const name = make("input", { name: "grader", required: "", pattern: ".*\\S.*", value: grader.get(),
    oninput: () => grader.set(name.value) });
  const list = make("tbody");
  const fill = () => list.replaceChildren(...pending().map((row) => {
    const submission = byAnchor.get(row.anchor);
    return make("tr", make("th", { scope: "row" },
      submission ? make("a", { href: address(submission) }, submission.label) : row.student),
    make("td", isEmpty(row) ? `Withdrawn: ${inWords(row, submission)}` : inWords(row, submission)), make("td", row.comment),
    make("td", make(row.saved ? "span.tag" : "span.tag.warn",
      !submission ? "not in this report" : row.saved ? "saved" : "not saved")));
  }));
  fill();
  return [make("section", make("h2", "Your decisions"),
    make("p.soft", "They change no score until you save them, and give the file to ",
      make("code", "autograder batch"), " with ", make("code", "--adjust"), "."),
    kept.refused && make("p.notice", "This browser cannot keep them. Save before you leave the page."),
    rows.length ? [make("form.decide", { onsubmit: (event) => {
      event.preventDefault();
      said.replaceChildren(make("p", "Saved to your downloads. Run the same batch command again, and add:"),
        make("pre.paste", `--adjust ${saveDecisions()}`));
      fill();
    } }, field("Your name, for other staff", name), make("p", make("button.button", "Save the file"))), said,
    make("table.stacks", make("thead", make("tr", ["Student", "Decision", "Comment", "File"]
      .map((text) => make("th", { scope: "col" }, text)))), list)]
      : make("p", "None are waiting. Open a student's page to set points or to comment."))];
}
