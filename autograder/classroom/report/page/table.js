// The table of students. Its filters live in the address, so every count can link to its students.

const FIRST_ROWS = 50;
const form = byId("filters");
const wordsOf = (text) => fold(text).split(/[\s,()]+/).filter(Boolean);
const everyone = data.submissions.flatMap((submission) => submission.students.map((student) => ({
  ...student, submission, words: wordsOf([student.label, ...student.ids].join(" ")),
  topics: Object.keys(submission.causes).filter((at) => at < data.topics).map((at) => data.causes[at].name),
})));
const collate = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" }).compare;
const ORDERS = {
  name: (a, b) => collate(a.label, b.label),
  id: (a, b) => collate(a.ids[0] ?? "", b.ids[0] ?? ""),
  score: (a, b) => (a.submission.score ?? -1e9) - (b.submission.score ?? -1e9),
  topics: (a, b) => a.topics.length - b.topics.length,
  state: (a, b) => collate(shownStates(b).join(), shownStates(a).join()),
};
everyone.sort(ORDERS.name);
const table = { query: new URLSearchParams(), found: everyone };
const lastQuery = stored("sessionStorage", "table", "");

/** Everyone shares the email's domain, so it counts only in a word that has the @. */
const fits = (word, wanted) => (wanted.includes("@") ? word : word.split("@")[0]).includes(wanted);

/** Return the student whom a search names best: whole words first, then the shortest name. */
function bestMatch(text) {
  const wanted = wordsOf(text);
  const rank = ({ words, label }) => {
    const whole = (among) => wanted.filter((word) => among.includes(word)).length;
    const exact = whole(words.flatMap((word) => [word, word.split("@")[0]]));
    return 2 * exact + (exact === wanted.length && whole(wordsOf(label)) === wordsOf(label).length);
  };
  return table.found.reduce((best, one) => rank(one) > rank(best) ? one : best);
}

function matching(query) {
  const get = (name) => query.get(name) ?? "";
  const words = wordsOf(get("q"));
  const cause = data.causes.findIndex(({ id }) => id === get("topic"));
  const check = data.checks.findIndex(({ id }) => id === get("check"));
  const [state, outcome, min, max] = ["state", "outcome", "min", "max"].map(get);
  const tests = [
    (one) => words.every((wanted) => one.words.some((word) => fits(word, wanted))),
    state && ((one) => one.states.includes(state)),
    get("topic") && ((one) => cause in one.submission.causes),
    get("check") && (({ submission: { outcomes } }) =>
      check >= 0 && (outcome ? outcomes[check] === outcome : outcomes[check] !== "p")),
    min && (({ submission: { score } }) => score !== null && score >= Number(min)),
    max && (({ submission: { score } }) => score !== null && score <= Number(max)),
  ].filter(Boolean);
  return everyone.filter((one) => tests.every((test) => test(one)));
}

function studentRow(one) {
  const { submission, topics } = one, { score } = submission;
  const partners = submission.students.filter((other) => other.label !== one.label);
  return make("tr",
    make("th", { scope: "row" }, make("a", { href: address(submission) }, one.label),
      partners.length && make("div.soft", `with ${partners.map((p) => p.label).join(", ")}`)),
    make("td.soft", one.ids.map((id) => make("div", id))),
    make("td.number", { "data-label": "Score" }, score === null ? "none" : amount(score)),
    make("td.by-topics", topics.map((topic, at) => make(at < 2 ? "div" : "div.paper", topic)),
      topics.length > 2 && make("div.soft.screen", `and ${topics.length - 2} more`)),
    make("td", stateTags(one)));
}

function fillTable(most = table.query.has("all") ? Infinity : FIRST_ROWS) {
  const { query } = table;
  const key = Object.hasOwn(ORDERS, query.get("sort")) ? query.get("sort") : "name";
  const sign = query.has("down") ? -1 : 1;
  const found = table.found = matching(query).sort((a, b) => sign * ORDERS[key](a, b));
  const body = byId("table").tBodies[0], before = [...body.rows];
  const rows = found.slice(0, most).map((one) => one.row ??= studentRow(one));
  if (rows.length !== before.length || rows.some((row, at) => row !== before[at])) {
    body.replaceChildren(...rows);
  }
  for (const button of byId("table").tHead.querySelectorAll("button")) {
    button.parentElement.ariaSort =
      button.dataset.sort !== key ? null : sign > 0 ? "ascending" : "descending";
  }
  const filtered = [...form.elements].some((field) => query.get(field.name));
  byId("tally").textContent = (filtered ? `${found.length.toLocaleString("en")} of ` : "")
    + counted(everyone.length, "student");
  byId("clear").hidden = !filtered;
  form.classList.toggle("unused", !filtered);
  form.elements.outcome.disabled = !query.get("check");
  byId("all").hidden = found.length <= most;
  byId("all").textContent = `Show all ${found.length.toLocaleString("en")}`;
}

function showTable(query) {
  table.query = query;
  for (const field of form.elements) field.value = query.get(field.name) ?? "";
  fillTable();
}

function rememberTable() {
  lastQuery.set(String(table.query));
  document.querySelector("header nav [href^='#students']").href = `#students?${table.query}`;
}

function changeTable(changes) {
  for (const [name, value] of Object.entries(changes)) {
    if (value) table.query.set(name, value);
    else table.query.delete(name);
  }
  fillTable();
  history.replaceState(history.state, "", `#students?${table.query}`);
  rememberTable();
}

form.addEventListener("input", ({ target }) => changeTable({ [target.name]: target.value }));
form.elements.q.addEventListener("keydown", ({ key, target }) => {
  if (key === "Enter" && table.found.length) location.hash = address(bestMatch(target.value).submission);
});
byId("table").tHead.addEventListener("click", ({ target }) => {
  const sort = target.dataset.sort;
  if (sort) changeTable({ sort, down: target.parentElement.ariaSort === "ascending" && "1" });
});
byId("all").addEventListener("click", () => {
  changeTable({ all: "1" });
  byId("table").tBodies[0].rows[FIRST_ROWS].querySelector("a").focus();
});
