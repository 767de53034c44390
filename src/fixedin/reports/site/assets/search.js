"use strict";
// The search: versions, a pasted listing, an error line or plain words. It evaluates the claims that the
// status function wrote into data/search.js, and infers nothing of its own.

const catalogue = received.get("search");
const box = document.getElementById("search");
const results = document.getElementById("results");
const bugs = all("[data-bug]").map((item) => {
  const bug = catalogue.bugs[item.dataset.bug];
  return { ...bug, item, home: item.parentElement, text: `${item.textContent} ${bug.words}`.toLowerCase() };
});

// The first rule that fits, as in ledger/status.py. Returns the status, and the answer in words.
function answerOf({ releases, rules, answers }, versions) {
  const at = releases.map(([name, own]) => placesOf(own, versions.get(name)?.clauses));
  let doubt = false;
  for (const [index, ...when] of rules) {
    const [status] = answers[index];
    if (when.every(([low, high], axis) => low <= at[axis][0] && at[axis][1] <= high)) return answers[doubt && status === "clear" ? 0 : index];
    doubt ||= status === "affected" && when.every(([low, high], axis) => at[axis][0] <= high && low <= at[axis][1]);
  }
  return answers[0];
}

function searches(pattern, text) {
  try {
    return fromPython(pattern.replace(/^\^|(?<!\\)\$$/g, "")).test(text);
  } catch {
    return false; // a pattern that only Python reads; the recorded errors still match
  }
}

function showsError(bug, text) {
  const hasFrame = (frame) => frame.split("|").some((each) => each.trim().split(":").every((part) => text.includes(part)));
  const traceback = /File "[^"\n]+", line \d/.test(text);
  const fits = ({ exception, message, match, signal, frames = [], repeating = [] }) => {
    if (traceback && ![...frames, ...repeating].every(hasFrame)) return false;
    if (message || match) return [message, match].every((pattern) => !pattern || searches(pattern, text));
    const named = exception ?? signal;
    return named && text.includes(named.split(".").at(-1));
  };
  return bug.signatures.some(fits) || bug.errors.some((error) => text.includes(error));
}

// As in `audit`, a package is there if it is named, or if one that is named requires it.
function presentWith(versions) {
  const needsOf = ([name, { version }]) => {
    const own = catalogue.needs[name];
    return own[Object.keys(own).find((each) => each && version && compareVersions(each, version) === 0) ?? ""];
  };
  return new Set([...versions.keys(), ...[...versions].flatMap(needsOf)]);
}

// Returns the bugs that the text is about, the words that were ignored to find any, and those that left others out.
function select(text, versions, rest, isListing) {
  const byError = bugs.filter((bug) => showsError(bug, text.replaceAll("\\", "/")));
  // What is left of a listing, or of "cuda 11.8", are packages that no bug names.
  const isReport = isListing || text.includes("....");
  const loose = !versions.size ? rest : isReport ? "" : rest.replace(/[\w.-]+[ =]+v?\d\S*|\b(and|with|on)\b/g, " ");
  const words = loose.toLowerCase().split(/[\s=,:;"'`]+/).filter(Boolean);
  const worded = (bug) => words.every((word) => bug.text.includes(word));
  const present = presentWith(versions);
  const applies = (bug) => (isListing ? bug.axes.every((name) => present.has(name)) : bug.packages.some((name) => versions.has(name)));
  const candidates = versions.size ? bugs.filter(applies) : bugs;
  if (byError.length) return [byError.some(worded) ? byError.filter(worded) : byError, [], []];
  return candidates.some(worded) || !versions.size ? [candidates.filter(worded), [], words] : [candidates, words, []];
}

const GROUPS = {
  affected: { title: "Affected", status: "affected" },
  beside: { title: "Affected if you have another package too", status: "untested" },
  unanswered: { title: "No answer for these versions", status: "untested" },
  depends: { title: "Depends on another package", status: "untested" },
  clear: { title: "Not affected", status: "clear" },
};

function judge(bug, versions, present) {
  const [status, words] = answerOf(bug.claims, versions);
  const [absent, missing] = [bug.axes.filter((name) => !present.has(name)), bug.causes.filter((name) => !versions.has(name))];
  if (status === "clear") return ["clear", words];
  if (status === "affected") return absent.length ? ["beside", `Seen with ${absent.join(", ")}. ${words}`] : ["affected", words];
  return missing.length ? ["depends", `Add your ${missing.join(" and ")} version to the search.`] : ["unanswered", words];
}

function groupOf(name, members, versions) {
  // Silent ones first. Of those that depend on another package, first those that these versions have a part in.
  const rank = (bug) => bug.gravity + (name === "depends" && !bug.causes.some((each) => versions.has(each)) ? 10 : 0);
  const title = element("h2", {}, GROUPS[name].title, " ", element("span", { class: "soft" }, count(members.length, "bug")));
  const list = element("ul", { class: "bugs" }, members.toSorted((one, other) => rank(one) - rank(other)).map(({ item }) => item));
  return name === "clear" ? element("details", {}, element("summary", {}, title), list) : element("section", {}, title, list);
}

function clashesOf(versions) {
  const torch = versions.get("torch")?.version;
  const holds = ({ package: name, releases, minors }) =>
    versions.get(name)?.version &&
    releases.some((each) => compareVersions(each, versions.get(name).version) === 0) &&
    minors.includes(torch?.split(".").slice(0, 2).join("."));
  return catalogue.clashes.filter(holds).map(({ package: name, word, square }) => {
    const link = element("a", { href: `compatibility.html#${new URLSearchParams({ square })}` }, "See why");
    return element("p", { class: "card clash" }, element("b", {}, `${name} ${versions.get(name).version} ${word} with torch ${torch}. `), link);
  });
}

function summaryOf(shown, versions, groups, ignored, required) {
  const read = [...versions.values()].map(({ label }) => label);
  if (!shown.length) return `No bug matches${read.length ? ` ${read.join(", ")}` : ""}. ${catalogue.coverage}`;
  if (!versions.size) return `${shown.length} of ${count(bugs.length, "bug")}. Add your versions to see which you have.`;
  const affected = groups.get("affected")?.length ?? 0;
  const note = ignored.length ? ` None mentions “${ignored.join(" ").slice(0, 80)}”.` : "";
  const exact = [...versions.values()].every(({ version }) => version);
  const open = shown.length - affected - (groups.get("clear")?.length ?? 0);
  const [those, may] = [read.join(", "), open ? ` ${open} ${affected ? "more " : ""}may: see below.` : ""];
  const among = required.length ? `Of those that mention “${required.join(" ").slice(0, 80)}”: ` : "";
  return among + (affected ? `${count(affected, "bug")} affect${affected > 1 ? "" : "s"} ${those}.` : `No bug is known to affect ${exact ? "" : "all of "}${those}.`) + may + note;
}

function search() {
  const text = box.value;
  const { versions, rest } = readVersions(text, catalogue.names);
  if (versions.size === 1 && versions.has("python")) versions.clear(); // as in the path of a traceback
  const isListing = text.trim().includes("\n") && !/Traceback|Error\b/.test(text);
  const [shown, ignored, required] = select(text, versions, rest, isListing);
  const [matching, present, groups] = [new Set(shown), presentWith(versions), new Map()];
  for (const bug of bugs) {
    const [group, why] = versions.size && matching.has(bug) ? judge(bug, versions, present) : [];
    bug.item.hidden = !matching.has(bug);
    bug.item.querySelector(".verdict").textContent = why ?? "";
    if (group) {
      bug.item.dataset.status = GROUPS[group].status;
      groups.set(group, [...(groups.get(group) ?? []), bug]);
    } else {
      delete bug.item.dataset.status;
      bug.home.append(bug.item);
    }
  }
  results.replaceChildren(...clashesOf(versions), ...Object.keys(GROUPS).filter((name) => groups.has(name)).map((name) => groupOf(name, groups.get(name), versions)));
  for (const section of all(".package")) section.hidden = !section.querySelector("[data-bug]:not([hidden])");
  document.getElementById("key").hidden = !shown.length;
  document.getElementById("browse").hidden = Boolean(text.trim());
  document.getElementById("found").textContent = text.trim() && summaryOf(shown, versions, groups, ignored, required);
  showNames(text, catalogue);
}

function readUrl() {
  if (location.hash && !urlState().size) return; // a link to a place in the page
  box.value = urlState().get("q") ?? "";
  search();
}

box.addEventListener("input", () => {
  search();
  setState({ q: box.value });
});
// A listing is pasted. Enter, from habit, must not turn typed words into one.
box.addEventListener("keydown", (event) => event.key === "Enter" && !event.shiftKey && event.preventDefault());
addEventListener("hashchange", readUrl);
box.closest(".search").hidden = false;
readUrl();
