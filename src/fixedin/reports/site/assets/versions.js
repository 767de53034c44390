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

// Finds "torch 2.1.2", "torch==2.1.2+cu121", "PyTorch version: 2.1", a wheel's name, and the rows of pip, conda and lock files.
// `names` maps each spelling to its package. Returns the versions, and the text without them.
function readVersions(text, names) {
  const spellings = Object.keys(names).sort((one, other) => other.length - one.length);
  const name = spellings.map((each) => each.replaceAll("-", "[-_.]")).join("|");
  const label = String.raw`(?:\[[\w, .-]*\])?[\x60*'"]*(?:\s+version|[_-]version|\.__version__)?[\x60*'"]*`;
  const gap = String.raw`[ \t]*(?:===?|[=:@|-]|\.{3,})?[ \t\x60*'"]*`;
  const form = new RegExp(
    String.raw`(?<![\w.-]|to build )(?<name>${name})${label}(?<gap>${gap})(?<![\w])v?(?<version>${VERSION})(?<local>\+[\w.]+)?(?<star>\.[*x])?(?![\w])`,
    "gi",
  );
  const versions = new Map();
  const uncommented = text.replace(/(^|\s)#.*/g, (comment) => (text.includes("\n") ? "" : comment));
  const rest = uncommented.replace(form, (...match) => {
    const found = match.at(-1);
    const own = names[normalName(found.name)];
    // "torch 2.1" is any 2.1.x, and "torch==2.1" is 2.1.0.
    const short = /^\d+(\.\d+)?$/.test(found.version) && !found.gap.includes("==") && !found.local;
    const stated = { version: found.version, partial: Boolean(found.star) || short };
    if (!versions.has(own) || (versions.get(own).partial && !stated.partial)) versions.set(own, stated);
    return " ";
  });
  return { versions, rest };
}
