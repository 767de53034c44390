"use strict";
// Judges an environment by the data that Python wrote into data/search.js. It infers nothing of its own, but for
// what an install takes. An environment maps each package to a statement, as reader.js gives them.

const MOST_ENVIRONMENTS = 16;
const pinned = (name, version, more = {}) => ({ version, specifier: `==${version}`, label: `${name} ${version}`, ...more });
const releasesOf = (name) => catalogue.releases[name]?.releases ?? [];
const isOn = ([low, high], python) => low <= Number(python.slice(2)) && Number(python.slice(2)) <= high;

// What a release requires, as [name, specifier].
function needsOf(name, version, python) {
  const [, , places = []] = releasesOf(name).find(([each]) => compareVersions(each, version) === 0) ?? [];
  return places.map((at) => catalogue.releases[name].needs[at]).filter(([, , pythons]) => isOn(pythons, python));
}

// The Python that is given, or else the usual one, or the nearest on which the most packages install.
function pythonOf(given) {
  if (given.has("python")) return given.get("python").version;
  const misfits = (python) =>
    [...given].filter(([name, { specifier }]) => {
      const rows = releasesOf(name).filter(([version]) => allows(specifier, version));
      return rows.length && !rows.some(([, pythons]) => isOn(pythons, python));
    }).length;
  const counts = catalogue.pythons.map(misfits);
  return catalogue.pythons[counts.indexOf(Math.min(...counts))];
}

// The newest release that fits what is chosen so far, both ways.
function newestFitting(name, environment, python) {
  const bounds = [environment.get(name)?.specifier ?? ""];
  for (const [other, { version }] of environment) {
    for (const [needed, specifier] of version ? needsOf(other, version, python) : []) if (needed === name) bounds.push(specifier);
  }
  const accepts = ([needed, specifier]) => !environment.get(needed)?.version || allows(specifier, environment.get(needed).version);
  const fits = ([version, pythons, , yanked]) =>
    !yanked && isOn(pythons, python) && bounds.every((each) => allows(each, version)) && needsOf(name, version, python).every(accepts);
  return releasesOf(name).findLast(fits)?.[0];
}

// As in `audit`, what the text leaves open is judged at what an install takes today, and is marked `assumed`.
// This never goes back on a choice, so where an installer would, the release stays unknown.
function installed(given) {
  const python = pythonOf(given);
  const environment = new Map(given);
  const dependents = (name) => Object.values(catalogue.releases).filter(({ needs }) => needs.some(([needed]) => needed === name)).length;
  const waiting = new Set();
  const bring = (name) => {
    const { version, specifier, checkout } = environment.get(name);
    const release = version ?? (checkout || specifier ? releasesOf(name).findLast(([each]) => allows(specifier, each))?.[0] : null);
    for (const [needed] of release ? needsOf(name, release, python) : []) if (!environment.has(needed)) waiting.add(needed);
  };
  for (const [name, { open }] of given) {
    if (open) waiting.add(name);
    else bring(name);
  }
  while (waiting.size) {
    // A package that others need comes after them, so that their bounds on it are known.
    const [name] = [...waiting].sort((one, other) => dependents(one) - dependents(other));
    waiting.delete(name);
    const version = newestFitting(name, environment, python);
    environment.set(name, version ? pinned(name, version, { assumed: true }) : { specifier: given.get(name)?.specifier ?? "", label: name, unknown: true });
    if (version) bring(name);
  }
  return Object.assign(environment, { python });
}

// One environment for each way to choose among the text's alternatives.
function environmentsOf(stated) {
  let choices = [new Map()];
  for (const [name, statements] of stated) {
    choices = statements.flatMap((statement) => choices.map((chosen) => new Map(chosen).set(name, statement))).slice(0, MOST_ENVIRONMENTS);
  }
  return choices.map(installed);
}

// What is known not to run, each with its `packages` and `reason`.
function conflictsIn(environment) {
  const { python } = environment;
  const versionOf = (name) => (name === "python" ? python : environment.get(name)?.version);
  const meets = ([name, specifier]) => versionOf(name) && allows(specifier, versionOf(name));
  const found = new Map();
  const add = (packages, reason, isRule = false) => {
    const key = packages.toSorted().join();
    if (!found.has(key)) found.set(key, { packages, reason, isRule, label: packages.map((name) => `${name} ${versionOf(name)}`).join(" with ") });
  };
  for (const [name, { version }] of environment) {
    for (const [needed, specifier] of version ? needsOf(name, version, python) : []) {
      if (versionOf(needed) && !meets([needed, specifier])) add([name, needed], `${name} ${version} needs ${needed}${specifier}`);
    }
  }
  for (const { when, unless = {}, pythons, reason } of catalogue.conflicts) {
    const mended = Object.entries(unless).some((bound) => !versionOf(bound[0]) || meets(bound));
    if (!mended && (!pythons || pythons.includes(python)) && Object.entries(when).every(meets)) {
      add(Object.keys({ ...when, ...unless }), reason, Object.keys(unless).length > 0);
    }
  }
  return [...found.values()];
}

// The first rule that fits, as in ledger/status.py. Returns the status, the answer in words, and whether some of the
// versions that are left open have the bug.
function answerOf({ releases, rules, answers }, environment) {
  const at = releases.map(([name, own]) => placesOf(own, environment.get(name)?.specifier));
  let doubt = false;
  for (const [index, ...when] of rules) {
    const [status] = answers[index];
    if (when.every(([low, high], axis) => low <= at[axis][0] && at[axis][1] <= high)) return [...answers[doubt && status === "clear" ? 0 : index], doubt];
    doubt ||= status === "affected" && when.every(([low, high], axis) => at[axis][0] <= high && low <= at[axis][1]);
  }
  return [...answers[0], doubt];
}

// The fixes that lie ahead of these versions and serve them: the nearest for each package.
function fixesFor(bug, environment) {
  const versionOf = (name) => environment.get(name)?.version;
  const nearest = new Map();
  for (const fix of bug.fixes) {
    const serves = !fix.given.length || fix.given.some(([name, specifier]) => !versionOf(name) || allows(specifier, versionOf(name)));
    const moves = Object.entries(fix.versions).filter(([name, version]) => !versionOf(name) || compareVersions(version, versionOf(name)) > 0);
    const key = moves.map(([name]) => name).join();
    if (serves && moves.length && !nearest.has(key)) nearest.set(key, { ...fix, moves });
  }
  return [...nearest.values()];
}

// What would newly not run after a move, unless something else moved too. What is only assumed follows by itself.
function obstaclesTo(moves, environment) {
  const given = new Map([...environment].filter(([, { assumed }]) => !assumed));
  for (const [name, version] of moves) given.set(name, pinned(name, version));
  const isMoved = (name) => moves.some(([moved]) => moved === name);
  const found = conflictsIn(Object.assign(given, { python: environment.python })).filter(({ packages }) => packages.some(isMoved));
  return found.map((conflict) => ({ ...conflict, others: conflict.packages.filter((name) => !isMoved(name)) }));
}

// The sentences on what was assumed, of the packages that decide something.
function assumptionsOf(environment, deciding) {
  const named = [...environment].filter(([name]) => deciding.includes(name));
  const assumed = named.filter(([, { assumed }]) => assumed).map(([, { label }]) => label);
  const unknown = named.filter(([, { unknown }]) => unknown).map(([name]) => name);
  return [
    assumed.length > 0 && `Not pinned, so judged at what an install takes today on Python ${environment.python}: ${assumed.join(", ")}.`,
    unknown.length > 0 && `This page cannot tell which ${unknown.join(" or ")} an install would take; fixedin audit can.`,
  ].filter(Boolean);
}

const bugUrl = (id) => `bugs/${encodeURIComponent(id)}.html`;
const conflictItem = ({ label, reason }) => element("li", { class: "clash" }, element("b", {}, label), `: ${reason}`);
const commandOf = (text) => addCopyButton(element("div", { class: "command" }, element("code", {}, text)));

// "4 wrong results, 2 crashes", gravest first.
function tallyOf(bugs) {
  const kinds = Map.groupBy(bugs.toSorted((one, other) => one.gravity - other.gravity), ({ impact }) => impact);
  return [...kinds].map(([impact, own]) => count(own.length, impact)).join(", ");
}
