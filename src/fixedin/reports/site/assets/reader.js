"use strict";
// Reads what a visitor types or pastes. What it cannot read, it returns, so that the page can name it.
// tests/reports/test_site_search.py runs it on the corpus of the Python readers.

const catalogue = received.get("search");
const normalName = (name) => name.toLowerCase().replace(/[-_.]+/g, "-");
const packageOf = (name) => (Object.hasOwn(catalogue.names, normalName(name)) ? catalogue.names[normalName(name)] : null);
const withoutNumbers = (text) => text.replace(/\d+/g, "0").toLowerCase();
const KNOWN_ERRORS = withoutNumbers(Object.values(catalogue.bugs).flatMap((bug) => bug.errors).join("\n"));

const SPELLINGS = Object.keys(catalogue.names).sort((one, other) => other.length - one.length);
const NAME = String.raw`(?<![\w.-])(?<!to build )(?<name>${SPELLINGS.map((each) => each.replaceAll("-", "[-_.]")).join("|")})(?:\[[\w, .-]*\])?`;
const LABEL = String.raw`[\x60*'"]{0,3}(?:(?:\s{1,9}version|[_-]version|\.__version__| info)(?: \([^()\n]{0,40}\))?)?[\x60*'"]{0,3}`;
const GAP = String.raw`[ \t]{0,80}(?:===?|[=:@|-]|\.{3,80})?[ \t\x60*'"]{0,80}`;
const CLAUSE = String.raw`(?:[<>]=?|[~!=]=)[ \t]*${VERSION}(?:\.\*|\+\w+)?(?!\w|\.\w)`;

// "torch 2.1.2", "torch==2.1.2+cu121", "PyTorch version: 2.1", a wheel's name, and the rows of pip and conda.
const RELEASE = new RegExp(String.raw`${NAME}${LABEL}(?<gap>${GAP})(?<!\w)v?(?<version>${VERSION})(?<local>\+[\w.]+)?(?<star>\.[*x])?(?!\w|\.\w)`, "gi");
const RANGE = new RegExp(String.raw`${NAME}[ \t]*(?<specifier>${CLAUSE}(?:[ \t]*,[ \t]*${CLAUSE})*)`, "gi");
const BARE = new RegExp(String.raw`^[-\s]*${NAME}\s*(?:$|;)`, "gi");
const QUOTED = new RegExp(String.raw`"${NAME}"(?=\s*(?:[,\]]|$))`, "gi");
const CHECKOUT = new RegExp(String.raw`^[-\s]*${NAME}\s*@.*`, "gi");
const EDITABLE = new RegExp(String.raw`^\s*(?:-e |--editable |git\+).*?(?:#egg=|/)${NAME}(?:\.git)?(?:@[^#\s]*)?(?:&.*)?\s*$`, "gi");
const ANY_REQUIREMENT = /^[-\s]*([a-z\d][\w.-]*)(?:\[[\w, .-]*\])?(?:\s*(?:[<>=!~]=?=?\s*v?\d|@|;|$)|\s+v?\d+\.?\d*\S*(?:\s+\S+){0,2}\s*$)/i;

const ERROR_START = /\b\w*(?:Error|Exception|Warning):/;
const FRAME = /File "[^"]+", line \d|^Traceback \(/;
const TOOL_MESSAGE = /^\s*(?:WARNING|ERROR|DEPRECATION|\[notice\])/;
// Fences, a table's head, pip's options and a shell's prompt say nothing of versions.
const DECORATION = /^\s*(?:$|```\w*$|[-=\s]+$|Package\s+Version|--[a-z]|-[if] |(?:\(\S+\) )?(?:\S*\$(?: |$)|PS \w:))/;

// Lock files, `pip show` and pip's JSON give a name and its version apart.
function withPairsJoined(text) {
  return text
    .replace(/"?\bname"? ?[=:] ?"?([\w.-]+)"?(?:,\s*|\s+)"?version"? ?[=:] ?"?(\d[^\s",]*)"?/gi, "\n$1==$2\n")
    .replace(/"([\w.-]+)": ?\{[^{}]{0,20000}?"version": ?"([=<>~!][^"]+)"/g, "\n$1$2\n");
}

// A statement has a `specifier` and a `label`, and a `version` if it is exact. An installer chooses for an `open` one.
function releaseStatement({ name, version, gap, local, star }) {
  const own = packageOf(name);
  if (own === "python") {
    const minor = version.split(".").slice(0, 2).join(".");
    return { version: minor, specifier: `==${minor}`, label: `python ${minor}` };
  }
  const shown = Object.hasOwn(catalogue.copies, normalName(name)) ? normalName(name) : own;
  // "torch 2.1" is any 2.1.x, and "torch==2.1" is 2.1.0.
  const isSeries = star || (/^\d+(\.\d+)?$/.test(version) && !gap.includes("==") && !local);
  if (isSeries) return { specifier: `==${version}.*`, label: `${shown} ${version}.x`, open: gap.includes("==") };
  return { version, specifier: `==${version}`, label: `${shown} ${version}` };
}

const rangeStatement = ({ name, specifier = "" }) => ({ specifier, label: packageOf(name) + specifier.replace(/\s/g, ""), open: true });
const checkoutStatement = ({ name }) => ({ specifier: "", label: `${packageOf(name)} from a checkout`, checkout: true });

// Whether a version is part of an error's own text, as in "compiled using NumPy 1.x".
function isQuotedByError(line, start, end) {
  const CONTEXT = 8;
  if (start >= CONTEXT && KNOWN_ERRORS.includes(withoutNumbers(line.slice(start - CONTEXT, end)))) return true;
  if (end + CONTEXT <= line.length && KNOWN_ERRORS.includes(withoutNumbers(line.slice(start, end + CONTEXT)))) return true;
  // Of any other error, only versions that were typed before it or after it are the visitor's.
  const error = line.search(ERROR_START);
  return error >= 0 && start > error && !/^(?:[\s,]|and|with|on)*$/.test(line.slice(end).replace(RELEASE, ""));
}

// Takes the statements out of a line, and returns the rest of it.
function takeStatements(line, reading, isListed) {
  const forms = [[RELEASE, releaseStatement], [RANGE, rangeStatement], [EDITABLE, checkoutStatement], [CHECKOUT, checkoutStatement]];
  if (isListed) forms.push([BARE, rangeStatement], [QUOTED, rangeStatement]);
  let rest = line;
  for (const [pattern, statementOf] of forms) {
    rest = rest.replace(pattern, (...match) => {
      const [found, start, whole, groups] = [match[0], ...match.slice(-3)];
      const name = packageOf(groups.name);
      if (name === "python" && (FRAME.test(line) || !/^3\.\d/.test(groups.version ?? ""))) return found;
      if (isQuotedByError(whole, start, start + found.length)) {
        reading.quoted.push(found.trim());
        return found;
      }
      addStatement(reading.stated, name, statementOf(groups));
      if (/;.*\b(?:python_\w+|sys_platform|platform_\w+|os_name|extra)\b/.test(line)) reading.marked.push(name);
      return " ";
    });
  }
  return rest;
}

// A statement that only says less than another is no alternative to it.
function addStatement(stated, name, added) {
  const saysLess = (one, other) => (other.version ? allows(one.specifier, other.version) : one.specifier === other.specifier);
  const earlier = stated.get(name) ?? [];
  if (earlier.some((each) => saysLess(added, each))) return;
  stated.set(name, [...earlier.filter((each) => !saysLess(each, added)), added]);
}

// Returns `stated`, each known package's statements; `others`, the packages that no bug names; `unread` lines;
// `quoted`, the versions that belong to an error's text; `marked` packages; and `rest`, the text that is left.
function readText(text) {
  const lines = withPairsJoined(text.slice(0, 2_000_000)).split(/\r\n?|\n/);
  const several = lines.filter((line) => line.trim()).length > 1;
  const hasError = lines.some((line) => ERROR_START.test(line) || FRAME.test(line));
  const reading = { stated: new Map(), others: [], unread: [], quoted: [], marked: [], rest: [], several };
  if (text.length > 2_000_000) reading.unread.push("all after the first two million characters");
  for (const whole of lines) {
    const line = (several ? whole.replace(/(^|\s)#.*/, "") : whole).slice(0, 4000);
    if (several && DECORATION.test(line) && !/^\s*--editable /.test(line)) continue;
    const rest = TOOL_MESSAGE.test(line) ? line : takeStatements(line, reading, several && !hasError);
    reading.rest.push(rest);
    if (rest !== line || !several || hasError) continue;
    const other = ANY_REQUIREMENT.exec(line)?.[1];
    if (other && !packageOf(other)) reading.others.push(other);
    else reading.unread.push(line.trim());
  }
  reading.rest = reading.rest.join("\n");
  if (!several && !hasError) takeOtherPackages(reading);
  return reading;
}

// In a typed line, such as "cuda 11.8" or "tranformers 4.36.2". A bare version may be one to compare with.
function takeOtherPackages(reading) {
  reading.rest = reading.rest.replace(/(?<![\w.-])([a-z][\w.-]*)(?:\s+|\s*[=<>]=\s*)v?(\d+\.\d[\w.+]*)(?<!\.)/gi, (found, name, version) => {
    if (packageOf(name)) return found;
    if (/^(want|to|or|vs|and|with|versus)$/i.test(name)) reading.wanted = version;
    else if (reading.stated.size || nearestName(name) || found === reading.rest.trim()) reading.others.push(name);
    else return found;
    return " ";
  });
}

// The known package that a name differs from by one letter, or by two that are swapped.
function nearestName(typed) {
  const shortened = (name) => [name, ...[...name].map((_, at) => name.slice(0, at) + name.slice(at + 1))];
  const own = shortened(normalName(typed));
  return SPELLINGS.find((name) => name.length > 5 && shortened(name).some((each) => own.includes(each)));
}

// What the page did not understand or could not decide, as sentences.
function doubtsOf(reading) {
  const some = (items, most) => items.slice(0, most).join(", ") + (items.length > most ? ` and ${items.length - most} more` : "");
  const doubts = [];
  if (reading.unread.length) doubts.push(`Not read: ${some(reading.unread.map((line) => `“${line.slice(0, 70)}”`), 3)}.`);
  const others = distinct(reading.others);
  for (const name of others.filter(nearestName)) doubts.push(`Not read: “${name}”. Did you mean ${nearestName(name)}?`);
  const unknown = others.filter((name) => !nearestName(name));
  if (unknown.length) doubts.push(`Not judged, as no known bug names them: ${some(unknown, 5)}.`);
  for (const [name, statements] of reading.stated) {
    if (statements.length > 1) doubts.push(`The text gives ${statements.map(({ label }) => label).join(" and ")}. Each bug is judged at the worst; fixedin audit can tell which is yours.`);
    if (statements.some(({ checkout }) => checkout)) doubts.push(`${name} is a checkout, so its release is not known.`);
  }
  if (reading.marked.length) doubts.push(`The markers of ${some(distinct(reading.marked), 5)} are not evaluated here, so every line counts.`);
  if (reading.quoted.length) doubts.push(`Part of the error, and not taken as your version: ${some(distinct(reading.quoted), 3)}.`);
  return doubts;
}
