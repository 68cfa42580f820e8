// Shows the view that the address names.

const TITLE = document.title;
const TABS = { student: "students", pair: "similar", lecture: "class" };
const DRAWN = new Map([["student", studentView], ["pair", (words) => pairView(...words)],
  ["lecture", lectureView], ["decisions", decisionsView]]);
const scrolled = stored("sessionStorage", "places", {});

/** One misunderstanding, large, with no name on the screen and no link that leads to one. */
function lectureView([rank]) {
  const topics = [...byId("topics").querySelectorAll(".topic:has(.opener)")];
  const topic = topics[rank - 1]?.cloneNode(true);
  if (!topic) return null;
  const who = topic.querySelector(".who"), heading = topic.querySelector("h3");
  who.replaceWith(who.textContent);
  heading.replaceWith(make("h2", heading.lastChild));
  for (const extra of topic.querySelectorAll(".opener, .cost, [data-cause]")) extra.remove();
  return [
    make("nav.steps", { "aria-label": "Misunderstandings" }, make("a", { href: "#class" }, "Close"),
      pager(topics, rank - 1, "Misunderstanding", (one) => `#lecture/${topics.indexOf(one) + 1}`)),
    make("section", topic),
  ];
}

/** Make a slide's letters as large as the window allows. */
function fitSlide() {
  if (document.body.dataset.view !== "lecture") return;
  for (let size = 24; size >= 10; size -= 1) {
    byId("view-lecture").style.setProperty("--size", `${size}px`);
    const wraps = [...byId("view-lecture").querySelectorAll(".line")].some((line) => line.offsetHeight > 2.5 * size);
    if (document.documentElement.scrollHeight <= innerHeight && !(wraps && size > 16)) break;
  }
}

function draw(name, words, query) {
  const view = byId(`view-${name}`);
  const drawn = DRAWN.get(name);
  if (name === "students") showTable(query);
  rememberTable();
  if (drawn) {
    const decoded = words.map((word) => new URLSearchParams(`w=${word}`).get("w"));
    try {
      view.replaceChildren(...drawn(decoded, query) ?? [make("section",
        make("h2", "That is not in this report"), make("p", "The link may be from another run. ",
          make("a", { href: "#students" }, "Search the students.")))]);
    } catch (error) {
      if (error !== NOT_READ_YET) throw error;
      view.replaceChildren(make("section", make("h2", "Still opening")));
      addEventListener("DOMContentLoaded", () => view.offsetParent && route());
    }
  }
  return view;
}

const placeName = (hash) => hash.replace(/\?$/, "") || "#class";
const rememberPlace = (hash) => scrolled.set({ ...scrolled.get(), [placeName(hash)]: scrollY });

function route(event) {
  const [path, query] = location.hash.slice(1).split("?");
  const [first, ...words] = path.split("/");
  const name = byId(`view-${first}`) ? first : "class";
  if (event) rememberPlace(new URL(event.oldURL).hash);
  const step = document.activeElement.rel;
  const view = draw(name, words, new URLSearchParams(query)), heading = view.querySelector("h2");
  document.body.dataset.view = name;
  document.title = name === "class" ? TITLE : `${heading.textContent.trim()} · ${TITLE}`;
  for (const tab of document.querySelectorAll("header nav a")) {
    tab.ariaCurrent = tab.hash.split("?")[0] === `#${TABS[name] ?? name}` ? "page" : null;
  }
  if (event) {
    heading.tabIndex = -1;
    // Whoever pressed Next can press it again.
    (step && view.querySelector(`[rel=${step}]`) || heading).focus({ preventScroll: true });
  }
  fitSlide();
  scrollTo(0, event && words.length ? 0 : scrolled.get()[placeName(location.hash)] ?? 0);
  view.querySelector(".in-turn")?.open();
  countDecisions();
  for (const pane of view.querySelectorAll(".source")) {
    const first = pane.querySelector(".marked, .match");
    if (first) pane.scrollTop = first.offsetTop - pane.clientHeight / 5;
  }
}

addEventListener("hashchange", route);
addEventListener("resize", fitSlide);
addEventListener("pagehide", () => rememberPlace(location.hash));
for (const start of document.querySelectorAll("[data-grade]")) {
  start.addEventListener("click", () => gradeNext(start.dataset.grade));
}
addEventListener("keydown", (event) => {
  if (event.target.matches("input, select, textarea") || event.ctrlKey || event.metaKey || event.altKey) return;
  const inLecture = document.body.dataset.view === "lecture";
  if (inLecture) {
    const rel = { ArrowRight: "next", PageDown: "next", ArrowLeft: "prev", PageUp: "prev" }[event.key];
    if (rel) byId("view-lecture").querySelector(`[rel=${rel}]`)?.click();
    if (event.key === "Escape") location.hash = "#class";
  } else if (event.key === "/") {
    event.preventDefault();
    if (document.body.dataset.view !== "students") {
      rememberPlace(location.hash);
      history.pushState(null, "", `#students?${table.query}`);
      route();
    }
    form.elements.q.select();
    form.elements.q.focus();
  }
});

// Paper cannot be clicked: open all that is folded, and list every student.
addEventListener("beforeprint", () => {
  const closed = document.querySelectorAll("details:not([open])");
  const { query } = table;
  for (const details of closed) details.open = true;
  if (document.body.dataset.view === "class") showTable(new URLSearchParams());
  fillTable(Infinity);
  addEventListener("afterprint", () => {
    for (const details of closed) details.open = false;
    showTable(query);
  }, { once: true });
});

history.scrollRestoration = "manual";
showTable(new URLSearchParams(lastQuery.get()));
groupComments();
route();
