// A widget for each kind of field. Each has an `element`, and a function `entry` for what it holds.
import { display } from "mcp-elicit";

/** A string among the children becomes text, and never markup. */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const YES_OR_NO = [
  { value: true, label: "Yes" },
  { value: false, label: "No" },
];

/** A list starts with nothing chosen, so a person who skips a question has not answered it. */
function list(field, options) {
  const items = options.map(({ value, label }) => element("option", { selected: value === field.default }, display(label)));
  const select = element("select", {}, element("option", {}), ...items);
  return { element: select, entry: () => options[select.selectedIndex - 1]?.value };
}

function checkboxes({ options, default: chosen = [] }) {
  const boxes = options.map(({ value }) => element("input", { type: "checkbox", checked: chosen.includes(value) }));
  return {
    element: element("span", {}, ...options.map(({ label }, i) => element("label", {}, boxes[i], display(label)))),
    entry: () => options.filter((_, i) => boxes[i].checked).map(({ value }) => value),
  };
}

/** The browser may change a default that it cannot show, so an input that was left alone gives the default itself. */
function input(field, type, shown = field.default, toEntry = (text) => text) {
  const box = element("input", { type, step: 1, value: shown ?? "" });
  const initial = box.value;
  return { element: box, entry: () => (box.value === initial && field.default !== undefined ? field.default : toEntry(box.value)) };
}

// A datetime-local input holds the person's own time, such as 2031-02-03T09:30, with no offset and
// perhaps no seconds. The format date-time needs both.
const toDateTime = (local) => new Date(local).toJSON()?.replace(".000Z", "Z") ?? local;

function toLocal(dateTime) {
  const date = new Date(dateTime);
  return new Date(date - date.getTimezoneOffset() * 60_000).toJSON()?.slice(0, 19);
}

export function widgetFor(field) {
  if (field.kind === "multiple-choice") return checkboxes(field);
  if (field.options !== undefined) return list(field, field.options);
  if (field.kind === "boolean") return list(field, YES_OR_NO);
  // A pattern or a minimum length may ask for more than that input can give, such as a fraction of a second.
  const isPlainTime = field.format === "date-time" && field.pattern === undefined && (field.minLength ?? 0) <= 20;
  if (isPlainTime) return input(field, "datetime-local", toLocal(field.default), toDateTime);
  // Numbers are typed as text too, since a number input would drop what it cannot read.
  return input(field, field.format === "date" ? "date" : "text");
}
