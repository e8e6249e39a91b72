// Shows what readRequest gave in a dialog, and gives the result to reply with.
import { display } from "mcp-elicit";

import { element, widgetFor } from "./widgets.js";

/** Each of these two gives what to show, the label of the button that accepts, and what that button does. */
function formPart({ form }) {
  const rows = form.fields.map((field) => ({ field, widget: widgetFor(field), problem: element("strong", { role: "alert" }) }));
  const content = rows.map(({ field, widget, problem }) => {
    const title = display(field.title ?? field.name) + (field.required ? " *" : "");
    widget.element.ariaLabel = title;
    return element("fieldset", {}, element("legend", {}, title), element("p", {}, display(field.description ?? "")), widget.element, problem);
  });
  function accept() {
    const entries = Object.fromEntries(rows.map(({ field, widget }) => [field.name, widget.entry()]));
    const { result, problems } = form.buildResult(entries);
    for (const { field, problem } of rows) problem.textContent = problems.get(field.name)?.message ?? "";
    return result;
  }
  return { content, label: "Send", accept };
}

function urlPart({ url, host, risks }) {
  const content = [
    element("p", {}, "This opens a page of ", element("strong", {}, host), ": ", element("code", {}, url)),
    ...risks.map(({ message }) => element("p", { role: "alert" }, message)),
  ];
  function accept() {
    window.open(url, "_blank", "noopener,noreferrer");
    return { action: "accept" };
  }
  return { content, label: "Open", accept };
}

/** The signal says that the server has withdrawn its request. */
export function ask(request, signal) {
  if (signal.aborted) return { action: "cancel" };
  const { content, label, accept } = request.mode === "url" ? urlPart(request) : formPart(request);
  if (request.diagnostics.some(({ code }) => code === "secret-field")) {
    content.unshift(element("p", { role: "alert" }, "This form seems to ask for a secret. Do not enter one here."));
  }
  const decline = element("button", { type: "button" }, "Decline");
  const form = element("form", {}, element("p", {}, request.message), ...content, element("button", {}, label), decline);
  const dialog = document.body.appendChild(element("dialog", {}, form));
  dialog.showModal();

  return new Promise((resolve) => {
    form.onsubmit = (event) => {
      event.preventDefault();
      const result = accept();
      if (result !== undefined) resolve(result);
    };
    decline.onclick = () => resolve({ action: "decline" });
    dialog.onclose = () => resolve({ action: "cancel" });
    signal.addEventListener("abort", () => dialog.close());
  }).finally(() => dialog.remove());
}
