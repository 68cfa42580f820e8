// What this grader decides: kept in the browser, and saved as a file for `batch --adjust`.
// A slot is one thing to decide about one student. Only its newest row is kept.

/** Read and write one value. Where the browser refuses, it lasts as long as the page. */
function stored(area, name, empty) {
  const key = `autograder ${data.store} ${name}`;
  const value = {
    refused: false, last: empty,
    get() {
      try {
        if (!value.refused) value.last = JSON.parse(window[area].getItem(key)) ?? empty;
      } catch {
        value.refused = true;
      }
      return value.last;
    },
    set(next) {
      value.last = next;
      try {
        window[area].setItem(key, JSON.stringify(next));
      } catch {
        value.refused = true;
      }
    },
  };
  return value;
}

const kept = stored("localStorage", "decisions", {}), grader = stored("localStorage", "grader", "");
const byAnchor = new Map(data.submissions.map((one) => [one.anchor, one]));
const slotOf = (submission, { check = "", file = "", line = "", group = "" }) =>
  JSON.stringify([submission.anchor, check, file, String(line), group]);
const isEmpty = (row) => row.points === "" && !row.comment.trim();
const hasArrived = (row) => byAnchor.get(row.anchor)?.known.includes(row.id);
const pending = () => Object.values(kept.get()).filter((row) => !hasArrived(row));

/** Return the slot's row, unless a later run has applied it and then someone has replaced it. */
function mine(submission, subject, rows = kept.get()) {
  const row = rows[slotOf(submission, subject)];
  const stands = row && (!hasArrived(row) || submission.decisions.some(({ id }) => id === row.id));
  return stands ? row : undefined;
}

/** Decide each [submission, subject, {points, comment}]. New points replace those in the report. */
function decide(...changes) {
  const rows = kept.get();
  for (const [submission, subject, { points = "", comment = "" }] of changes) {
    const slot = slotOf(submission, subject), before = rows[slot], check = subject.check ?? "";
    const scored = submission.decisions.filter((one) => one.check === check && one.points !== null);
    const replaces = new Set([
      ...before?.earlier ?? [], before?.saved && before.id, subject.withdraws,
    ].filter(Boolean));
    const row = {
      anchor: submission.anchor, student: submission.key, check, points, comment,
      file: subject.file ?? "", line: subject.line ?? "", out_of: subject.most ?? "",
      upload: submission.upload, earlier: [...replaces], saved: false,
      id: "d" + [...crypto.getRandomValues(new Uint8Array(6))]
        .map((byte) => byte.toString(16).padStart(2, "0")).join(""),
      overrules: points === "" ? [] : scored.map((one) => one.id),
    };
    if (isEmpty(row) && !replaces.size) delete rows[slot];
    else rows[slot] = row;
  }
  kept.set(rows);
  countDecisions();
}

const replaced = (row) => [...new Set([...row.earlier, ...row.overrules])];

function csv(rows) {
  const cell = (row, column) => {
    const text = String(column === "replaces" ? replaced(row).join(" ") : row[column]);
    const guard = column !== "points" && /^\s*[=+\-@]/.test(text) ? "'" : "";
    return `"${guard}${text.replaceAll('"', '""')}"`;
  };
  const lines = [data.columns, ...rows.map((row) => data.columns.map((column) => cell(row, column)))];
  return "\uFEFF" + lines.map((line) => `${line.join(",")}\r\n`).join("");
}

/** The file holds every decision made in this browser, so the newest file is always enough. */
function saveDecisions() {
  const rows = kept.get(), name = grader.get().trim();
  for (const row of Object.values(rows)) {
    if (!row.saved) Object.assign(row, { grader: name, saved: true, earlier: replaced(row) });
  }
  kept.set(rows);
  const time = new Date().toLocaleString("sv").replace(/\D/g, "").replace(/^\d{8}/, "$&-");
  const file = `decisions-${fold(name).replace(/[^a-z0-9]+/g, "-")}-${time}.csv`;
  const present = Object.values(rows).filter((row) => byAnchor.has(row.anchor));
  make("a", { href: URL.createObjectURL(new Blob([csv(present)], { type: "text/csv" })), download: file })
    .click();
  countDecisions();
  return file;
}

/** Return who still waits for a person's points on a check, in the table's order. */
function ungraded(check, among = everyone) {
  const at = data.checks.findIndex((one) => one.id === check), rows = kept.get();
  const isGraded = (submission) => (mine(submission, { check }, rows)?.points ?? "") !== "";
  return [...new Set(among.map((one) => one.submission))]
    .filter((one) => one.outcomes[at] === "r" && !isGraded(one));
}

function countDecisions() {
  const unsaved = pending().filter((row) => !row.saved).length;
  byId("unsaved").textContent = unsaved ? `${unsaved.toLocaleString("en")} to save` : "";
  byId("unsaved").hidden = !unsaved;
  for (const count of document.querySelectorAll("[data-left]")) {
    count.textContent = `${ungraded(count.dataset.left).length.toLocaleString("en")} left`;
  }
}

addEventListener("storage", countDecisions);
addEventListener("beforeunload", (event) => {
  if (kept.refused && pending().some((row) => !row.saved)) event.preventDefault();
});
