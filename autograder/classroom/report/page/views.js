// Shows the view that the address names.

const TITLE = document.title;
const TABS = { student: "students", pair: "similar", lecture: "class" };
const scrolled = new Map();

/** One misunderstanding, large, with no name on the screen and no link that leads to one. */
function lectureView(rank) {
  const topics = [...byId("topics").querySelectorAll(".topic")];
  const topic = topics[rank - 1]?.cloneNode(true);
  if (!topic) return null;
  const who = topic.querySelector(".who"), heading = topic.querySelector("h3");
  who.replaceWith(who.textContent);
  heading.replaceWith(make("h2", heading.lastChild));
  for (const extra of topic.querySelectorAll(".opener, .cost")) extra.remove();
  return [
    make("nav.steps", { "aria-label": "Misunderstandings" }, make("a", { href: "#class" }, "Close"),
      pager(topics, rank - 1, "Misunderstanding", (one) => `#lecture/${topics.indexOf(one) + 1}`)),
    make("section", topic),
  ];
}

function draw(name, words, query) {
  const view = byId(`view-${name}`);
  const drawn = new Map([["student", studentView], ["pair", pairView], ["lecture", lectureView]]).get(name);
  if (name === "students") showTable(new URLSearchParams(query));
  if (drawn) {
    const decoded = words.map((word) => new URLSearchParams(`w=${word}`).get("w"));
    try {
      view.replaceChildren(...drawn(...decoded) ?? [make("section",
        make("h2", "That is not in this report"), make("p", "The link may be from another run. ",
          make("a", { href: "#students" }, "Search the students.")))]);
    } catch (error) {
      if (error !== NOT_READ_YET) throw error;
      view.replaceChildren(make("section", make("h2", "Still opening")));
      setTimeout(() => view.offsetParent && route(), 200);
    }
  }
  return view;
}

function route(event) {
  const [path, query] = location.hash.slice(1).split("?");
  const [first, ...words] = path.split("/");
  const name = byId(`view-${first}`) ? first : "class";
  if (event) scrolled.set(new URL(event.oldURL).hash || "#class", scrollY);
  const step = document.activeElement.rel;
  const view = draw(name, words, query), heading = view.querySelector("h2");
  document.body.dataset.view = name;
  document.title = name === "class" ? TITLE : `${heading.textContent.trim()} · ${TITLE}`;
  for (const tab of document.querySelectorAll("header nav a")) {
    tab.ariaCurrent = tab.hash === `#${TABS[name] ?? name}` ? "page" : null;
  }
  if (event) {
    heading.tabIndex = -1;
    // Whoever pressed Next can press it again.
    (step && view.querySelector(`[rel=${step}]`) || heading).focus({ preventScroll: true });
    scrollTo(0, words.length ? 0 : scrolled.get(location.hash || "#class") ?? 0);
  }
  for (const pane of view.querySelectorAll(".source")) {
    const first = pane.querySelector(".marked, .match");
    if (first) pane.scrollTop = first.offsetTop - pane.clientHeight / 5;
  }
}

addEventListener("hashchange", route);
addEventListener("keydown", (event) => {
  if (event.target.matches("input, select") || event.ctrlKey || event.metaKey || event.altKey) return;
  const inLecture = document.body.dataset.view === "lecture";
  if (inLecture) {
    const rel = { ArrowRight: "next", PageDown: "next", ArrowLeft: "prev", PageUp: "prev" }[event.key];
    if (rel) byId("view-lecture").querySelector(`[rel=${rel}]`)?.click();
    if (event.key === "Escape") location.hash = "#class";
  } else if (event.key === "/") {
    event.preventDefault();
    if (document.body.dataset.view !== "students") {
      history.pushState(null, "", "#students");
      route();
    }
    form.elements.q.select();
    form.elements.q.focus();
  }
});

// Paper cannot be clicked: open all that is folded, and list every student.
addEventListener("beforeprint", () => {
  const closed = document.querySelectorAll("details:not([open])");
  for (const details of closed) details.open = true;
  if (document.body.dataset.view === "class") showTable(new URLSearchParams());
  fillTable(Infinity);
  addEventListener("afterprint", () => {
    for (const details of closed) details.open = false;
  }, { once: true });
});

history.scrollRestoration = "manual";
route();
