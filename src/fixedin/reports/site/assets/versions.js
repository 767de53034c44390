"use strict";
// Reading versions from what a visitor types or pastes, and putting them in the order of PEP 440.

const VERSION = String.raw`(?:(\d+)!)?(\d+(?:\.\d+)*)(?:[-._]?(a|b|rc)\.?(\d*))?(?:[-._]?post(\d*))?(?:[-._]?dev(\d*))?`;
const WHOLE_VERSION = new RegExp(`^v?${VERSION}(?:\\+.*)?$`, "i");
const keys = new Map();

// Numbers that compare as the versions do. A vendor's spelling that is no version comes first.
function versionKey(text) {
  if (!keys.has(text)) {
    const [, epoch = 0, release, phase, pre, post, dev] = WHOLE_VERSION.exec(text) ?? [];
    const parts = (release ?? "").split(".");
    const onlyDev = dev !== undefined && post === undefined;
    const stage = phase ? ["a", "b", "rc"].indexOf(phase.toLowerCase()) : onlyDev ? -1 : 3;
    const padded = Array.from({ length: 8 }, (_, at) => parts[at] ?? 0);
    keys.set(text, [release ? epoch : -1, ...padded, stage, pre ?? 0, post ?? -1, dev ?? Infinity].map(Number));
  }
  return keys.get(text);
}

function compareVersions(one, other) {
  const [left, right] = [versionKey(one), versionKey(other)];
  const at = left.findIndex((part, index) => part !== right[index]);
  return at < 0 ? 0 : Math.sign(left[at] - right[at]);
}

const normalName = (name) => name.toLowerCase().replace(/[-_. ]+/g, "-");

const CLAUSE = String.raw`(?:[<>]=?|[~!=]=)[ \t]*\d[\w.!*]*`;

// Finds "torch 2.1.2", "torch==2.1.2+cu121", "PyTorch version: 2.1", "torch>=2,<3", a wheel's name, and the rows of
// pip, conda and lock files. `names` maps each spelling to its package. Returns the text without them, and for each
// package its `version` if that is exact, its `clauses` as [operator, version], and its `label`.
function readVersions(text, names) {
  const spellings = Object.keys(names).sort((one, other) => other.length - one.length);
  const name = `(?<name>${spellings.map((each) => each.replaceAll("-", "[-_.]")).join("|")})(?:\\[[\\w, .-]*\\])?`;
  const label = String.raw`[\x60*'"]{0,3}(?:(?:\s{1,9}version|[_-]version|\.__version__| info)(?: \([^()\n]{0,40}\))?)?[\x60*'"]{0,3}`;
  const gap = String.raw`[ \t]{0,80}(?:===?|[=:@|-]|\.{3,80})?[ \t\x60*'"]{0,80}`;
  const versions = new Map();
  const take = (rest, form, read) =>
    rest.replace(new RegExp(String.raw`(?<![\w.-])(?<!to build )${form}`, "gim"), (...match) => {
      const own = names[normalName(match.at(-1).name)];
      const stated = read(match.at(-1), own);
      if (!versions.has(own) || (stated.version && !versions.get(own).version)) versions.set(own, stated);
      return " ";
    });
  const release = ({ version, gap, local, star }, own) => {
    // "torch 2.1" is any 2.1.x, and "torch==2.1" is 2.1.0. Of Python, only the minor counts.
    const series = star || (/^\d+(\.\d+)?$/.test(version) && !gap.includes("==") && !local);
    if (series && own !== "python") return { clauses: [["==", `${version}.*`]], label: `${own} ${version}.x` };
    const exact = own === "python" ? version.split(".").slice(0, 2).join(".") : version;
    return { version: exact, clauses: [["==", exact]], label: `${own} ${exact}` };
  };
  const range = ({ specifier = "" }, own) => {
    const clauses = [...specifier.matchAll(/([<>~!=]=?)[ \t]*([^,\s]+)/g)].map((clause) => clause.slice(1));
    return { clauses, label: clauses.length ? own + clauses.map((clause) => clause.join("")).join(",") : `any ${own}` };
  };
  const several = text.trim().includes("\n");
  let rest = several ? text.replace(/(^|\s)#.*/g, "$1") : text;
  rest = take(rest, String.raw`${name}${label}(?<gap>${gap})(?<!\w)v?(?<version>${VERSION})(?<local>\+[\w.]+)?(?<star>\.[*x])?(?!\w)`, release);
  rest = take(rest, String.raw`${name}[ \t]*(?<specifier>${CLAUSE}(?:[ \t]*,[ \t]*${CLAUSE})*)`, range);
  if (several) rest = take(rest, String.raw`^${name}[ \t]*(?:$|@|;)`, range);
  return { versions, rest };
}

// The places that the clauses allow among a bug's releases: odd on a release, even between two.
function placesOf(releases, clauses = []) {
  const placeOf = (version) => {
    const below = releases.filter((each) => compareVersions(each, version) < 0).length;
    return 2 * below + Number(below < releases.length && compareVersions(releases[below], version) === 0);
  };
  const whole = [0, 2 * releases.length];
  let [low, high] = whole;
  for (const [operator, text] of clauses) {
    const version = text.replace(/\.\*$/, "");
    const stem = operator === "~=" ? version.replace(/\.[^.]*$/, "") : version;
    const [first, last] = [version, operator === "~=" || version !== text ? `${stem}.1000000000` : version].map(placeOf);
    if (!["<", "<=", "!="].includes(operator)) low = Math.max(low, first + (operator === ">" ? first % 2 : 0));
    if (![">", ">=", "!="].includes(operator)) high = Math.min(high, last - (operator === "<" ? last % 2 : 0));
  }
  return low <= high ? [low, high] : whole;
}
