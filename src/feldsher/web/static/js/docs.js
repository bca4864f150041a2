// The API's description, drawn from its OpenAPI document, with a way to try each route.

import { fill, h, labelled, panel } from "./base/dom.js";
import { groupBy } from "./base/fallbacks.js";
import { key } from "./base/preferences.js";
import { lang, t } from "./base/words.js";
import { frame } from "./frame.js";

/**
 * As much of OpenAPI as is drawn here.
 * @typedef {{$ref?: string, type?: string, description?: string, enum?: unknown[], oneOf?: Schema[], items?: Schema,
 *   properties?: Record<string, Schema>, required?: string[]}} Schema
 * @typedef {{name: string, in: string, required: boolean, schema: Schema, description?: string}} Parameter
 * @typedef {{content?: Record<string, {schema: Schema}>}} Message
 * @typedef {{summary: string, description: string, tags: string[], parameters?: Parameter[], requestBody?: Message,
 *   responses: Record<string, Message>}} Operation
 * @typedef {{info: {title: string, description: string}, paths: Record<string, Record<string, Operation>>,
 *   components: {schemas: Record<string, Schema>}}} Description
 */

/** @type {Description} */
const spec = await (await fetch("/docs/openapi.json")).json();
const keyBox = h("input", { type: "password", value: key, autocomplete: "off" });

const prose = (words = "") => words.split("`").map((part, place) => (place % 2 ? h("code", part) : part));
/** @param {Schema} schema */
const nameOf = (schema) => schema.$ref?.split("/").at(-1) ?? "";

/**
 * @param {Schema} [schema]
 * @returns {string}
 */
function typeOf(schema = {}) {
  if (schema.$ref) return nameOf(schema);
  if (schema.enum) return schema.enum.map((each) => JSON.stringify(each)).join(" | ");
  if (schema.oneOf) return schema.oneOf.map(typeOf).join(" | ");
  return schema.items ? `[${typeOf(schema.items)}]` : (schema.type ?? "any");
}

/**
 * @param {string} title
 * @param {Schema} schema
 */
function schemaTable(title, schema) {
  const { properties = {}, required = [] } = spec.components.schemas[nameOf(schema.items ?? schema)] ?? {};
  const rows = Object.entries(properties).map(([name, property]) => [
    h("dt", h("code", name), required.includes(name) && " *"),
    h("dd", h("code", typeOf(property)), " ", prose(property.description)),
  ]);
  return [h("h3", `${title}: ${typeOf(schema)}`), rows.length > 0 && h("dl", rows)];
}

/**
 * @param {string} method
 * @param {string} path
 * @param {Operation} described
 */
function tryOut(method, path, { parameters = [], requestBody }) {
  const boxes = parameters.map((each) => ({ each, box: h("input", { type: "text", required: each.required }) }));
  const [body, answer] = [requestBody && h("textarea", { rows: 3 }, "{}"), h("pre", { tabindex: 0, hidden: true })];
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const typed = new Map(boxes.map(({ each, box }) => [each.name, box.value]));
    const filled = path.replace(/{(\w+)}/g, (_, name) => encodeURIComponent(typed.get(name) ?? ""));
    const url = new URL(filled, origin);
    for (const { each, box } of boxes) if (each.in === "query" && box.value) url.searchParams.set(each.name, box.value);
    const headers = { Authorization: `Bearer ${encodeURIComponent(keyBox.value)}`, "Accept-Language": lang };
    const response = await fetch(url, { method, headers, body: body?.value });
    const text = await response.text();
    const json = response.headers.get("content-type")?.includes("json") && text;
    fill(answer, `${response.status}\n${json ? JSON.stringify(JSON.parse(text), null, 2) : text}`).hidden = false;
  };
  const fields = boxes.map(({ each, box }) =>
    labelled(`${each.name}: ${typeOf(each.schema)}`, box, prose(each.description)),
  );
  const go = h("button", { type: "submit" }, t("Send", "Отправить"));
  return h(
    "form.stack",
    { onsubmit },
    h(".fields", fields),
    body && labelled(t("Body", "Тело запроса"), body),
    go,
    answer,
  );
}

/** @param {{method: string, path: string, described: Operation}} route */
function operation({ method, path, described }) {
  const [[status, success]] = Object.entries(described.responses);
  const [takes, gives] = [described.requestBody, success].map((each) => each?.content?.["application/json"]?.schema);
  return h(
    "details.route",
    h("summary", h("b", method), " ", h("code", path), " ", h("span.about", prose(described.summary))),
    h("p", prose(described.description)),
    takes && schemaTable(t("Takes", "Принимает"), takes),
    gives && schemaTable(`${t("Gives", "Возвращает")} ${status}`, gives),
    !("text/event-stream" in (success.content ?? {})) && tryOut(method, path, described),
  );
}

const routes = Object.entries(spec.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, described]) => ({ method: method.toUpperCase(), path, described })),
);
const topics = groupBy(routes, ({ described }) => described.tags[0]);
topics.sort(([a], [b]) => Number(a === "page") - Number(b === "page"));
fill(
  frame({ title: "HTTP API" }),
  h(
    ".page.docs",
    panel(
      spec.info.title,
      h("p", prose(spec.info.description)),
      h("a", { href: "/docs/openapi.json" }, "openapi.json"),
      labelled(t("Key", "Ключ"), keyBox),
    ),
    topics.map(([tag, listed]) => panel(tag, listed.map(operation))),
    panel(t("Refusals", "Отказы"), schemaTable("error", { $ref: "Error" })),
  ),
);
