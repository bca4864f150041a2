// Fails if the CSS or the JavaScript uses what one of package.json's `oldestBrowsers` lacks, by MDN's data.
// Usage: node scripts/check_browsers.mjs [a folder with tsconfig.json and src]

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, relative, resolve } from "node:path";
import { parse, walk } from "css-tree";
import { SyntaxKind } from "typescript/ast";
import { API } from "typescript/sync";

const require = createRequire(import.meta.url);
const features = require("@mdn/browser-compat-data");
const { oldestBrowsers } = require("../package.json");
const root = resolve(process.argv[2] ?? ".");

// MDN's names for what may be used all the same. CSS may also use anything inside an @supports rule.
const ALLOWED = [
  // fallbacks.js supplies these, for a dialog that its `showModal` opens.
  "javascript.builtins.Array.at",
  "api.HTMLDialogElement.close",
  "api.HTMLDialogElement.open",
  "api.HTMLDialogElement.returnValue",
  "api.HTMLDialogElement.showModal",
  // Called only where it exists.
  "api.Navigator.vibrate",
  // A browser that ignores these shows its own default, which will do.
  "css.at-rules.media.forced-colors",
  "css.at-rules.page",
  "css.properties.accent-color",
  "css.properties.break-after",
  "css.properties.cursor",
  "css.properties.forced-color-adjust",
  "css.properties.overscroll-behavior",
  "css.properties.resize",
  "css.properties.scrollbar-width",
  "css.selectors.backdrop",
  "css.selectors.focus-visible",
];

const allowed = (name) => ALLOWED.some((each) => name === each || name.startsWith(`${each}.`));
const lookUp = (name) => name.split(".").reduce((group, key) => group?.[key], features)?.__compat;

const supports = (statements, version) =>
  [statements].flat().some(({ version_added, version_removed, prefix, alternative_name, flags }) => {
    const since = Number.parseFloat(String(version_added).replace("≤", ""));
    const removed = Number.parseFloat(version_removed) <= version;
    return since <= version && !(removed || prefix || alternative_name || flags);
  });

/** `names` are what MDN might call something that is used. Those that it does not know are passed over. */
function check(file, line, names) {
  for (const name of names.filter((each) => lookUp(each) && !allowed(each))) {
    const { support } = lookUp(name);
    const lacking = Object.entries(oldestBrowsers).filter(([browser, version]) => !supports(support[browser], version));
    if (!lacking.length) continue;
    console.log(
      `${relative(root, file)}:${line}: ${name} is not in ${lacking.map((each) => each.join(" ")).join(", ")}`,
    );
    process.exitCode = 1;
  }
}

function cssNames(node, property) {
  switch (node.type) {
    case "Atrule":
      return [`css.at-rules.${node.name}`];
    case "Feature":
      return [`css.at-rules.media.${node.name}`];
    case "FeatureRange":
      return ["css.at-rules.media.range_syntax"];
    case "NestingSelector":
      return ["css.selectors.nesting"];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`css.selectors.${node.name}`];
    case "Declaration":
      return [`css.properties.${node.property}`];
    case "Function":
      return ["", "color.", "gradient.", "image.", "easing-function."].map((kind) => `css.types.${kind}${node.name}`);
    case "Dimension": {
      const size = { d: "dynamic", l: "large", s: "small" }[node.unit.match(/^([dls])v/)?.[1]];
      if (node.unit.startsWith("cq")) return ["css.types.length.container_query_length_units"];
      return [`css.types.length.${size ? `viewport_percentage_units_${size}` : node.unit}`];
    }
    case "Identifier": {
      const inFlexbox = ["start", "end"].includes(node.name)
        ? [`css.properties.${property}.flex_context.start_end`]
        : [];
      return [`css.properties.${property}.${node.name}`, ...inFlexbox];
    }
    default:
      return [];
  }
}

function checkCss(file) {
  const onParseError = (error) => {
    throw new Error(`${file}:${error.line}: ${error.message}`);
  };
  const sheet = parse(readFileSync(file, "utf8"), { positions: true, parseCustomProperty: true, onParseError });
  walk(sheet, function (node) {
    if (node.type === "Atrule" && node.name === "supports") return walk.skip;
    check(file, node.loc?.start.line, cssNames(node, this.declaration?.property));
  });
}

/** The type checker says whose member a name is, so that `list.at` is told from an `at` of our own. */
function javascriptNames(node, checker, sources) {
  if (node.kind === SyntaxKind.ClassStaticBlockDeclaration) return ["javascript.classes.static.initialization_blocks"];
  if (node.kind === SyntaxKind.RegularExpressionLiteral) {
    return /\(\?<[=!]/.test(node.text) ? ["javascript.regular_expressions.lookbehind_assertion"] : [];
  }
  const symbol = node.kind === SyntaxKind.Identifier && checker.getSymbolAtLocation(node);
  if (!symbol?.declarations?.length || symbol.declarations.some(({ path }) => sources.has(path))) return [];
  const [name, owner] = [symbol.name, symbol.getParent()?.name.replace(/^Readonly|Constructor$/, "")];
  if (!owner) return [`api.${name}`, `api.Window.${name}`, `javascript.builtins.${name}`];
  // What is called on a class itself, such as `URL.canParse`, has an owner with no name.
  if (owner === "__type") return [`api.${node.parent.expression?.text}.${name}_static`];
  // MDN lists the members of a mixin, such as ParentNode, under the interfaces that take it in.
  const known = owner in features.api || owner in features.javascript.builtins;
  const receiver = node.parent.expression && checker.getTypeAtLocation(node.parent.expression)?.getSymbol()?.name;
  const owners = known ? [owner] : [receiver, ...(/Element$/.test(receiver) ? ["Element", "HTMLElement"] : [])];
  return owners.flatMap((each) => [`api.${each}.${name}`, `javascript.builtins.${each}.${name}`]);
}

function checkJavascript() {
  const api = new API({ cwd: root });
  const [{ program, checker }] = api.createSnapshot({ openProjects: [join(root, "tsconfig.json")] }).getProjects();
  const names = program.getSourceFileNames().filter((name) => !/\/lib\.[^/]*\.d\.ts$/.test(name));
  const files = names.map((name) => program.getSourceFile(name));
  const sources = new Set(files.map(({ path }) => path));
  for (const file of files.filter(({ fileName }) => fileName.endsWith(".js"))) {
    const visit = (node) => {
      if (node.kind === SyntaxKind.TypeReference) return; // In a comment.
      const used = javascriptNames(node, checker, sources);
      if (used.length) check(file.fileName, file.text.slice(0, node.end).split("\n").length, used);
      node.forEachChild(visit);
    };
    visit(file);
  }
  api.close();
}

for (const name of readdirSync(join(root, "src"), { recursive: true })) {
  if (name.endsWith(".css")) checkCss(join(root, "src", name));
}
checkJavascript();
