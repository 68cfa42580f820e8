// What all views share. Text reaches the page through `make` alone, so it never becomes markup.
"use strict";

const byId = (id) => document.getElementById(id);
const NOT_READ_YET = new Error("The browser has not read this far.");
const data = part("data");

/** Return a piece of the data that the page carries. */
function part(id) {
  if (document.readyState === "loading" && !byId(id)?.nextElementSibling) throw NOT_READ_YET;
  return JSON.parse(byId(id).textContent);
}

const detailOf = (submission) => part(`s${data.submissions.indexOf(submission)}`);

/** Make an element from "tag.class.class", attributes if there are any, and children. */
function make(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  if (children[0]?.constructor === Object) {
    for (const [key, value] of Object.entries(children.shift())) {
      if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
      else element.setAttribute(key, value);
    }
  }
  for (const child of children.flat(3)) if (child) element.append(child);
  return element;
}

const amount = (value) => String(Math.round(value * 100) / 100).replace("-", "−");
const address = (submission) => `#student/${encodeURIComponent(submission.anchor)}`;
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

const button = (text, onclick) => make("button.jump", { type: "button", onclick }, text);

// Letters that Unicode does not take apart into a letter and an accent.
const PLAIN = { ø: "o", ł: "l", đ: "d", ð: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th", ς: "σ" };
const fold = (text) => text.normalize("NFKD").toLowerCase().replace(/[\p{M}'’]/gu, "")
  .replace(/[øłđðıßæœþς]/g, (letter) => PLAIN[letter]);

const STATES = { "not graded": "warn", "not final": "warn", "needs a person": "warn", late: "",
  adjusted: "", "similar code": "", "left out of canvas.csv": "" };
const shownStates = (student) => Object.keys(STATES).filter((one) => student.states.includes(one));
const stateTags = (student) =>
  shownStates(student).map((one) => [make("span", { class: `tag ${STATES[one]}` }, one), " "]);

/** Move both the eye and the keyboard to an element. */
function goTo(element, block = "center") {
  element.closest("details")?.setAttribute("open", "");
  element.tabIndex = -1;
  element.focus({ preventScroll: true });
  element.scrollIntoView({ block });
}

/** Links to the neighbours of the item at `at`. */
function pager(items, at, noun, link) {
  const step = (item, text, rel) => item && make("a.button", { href: link(item), rel }, text);
  return at >= 0 && make("span.pager", make("span.soft", `${noun} ${at + 1} of ${items.length}`),
    step(items[at - 1], "Previous", "prev"), step(items[at + 1], "Next", "next"));
}
