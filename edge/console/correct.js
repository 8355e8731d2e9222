// The panel that corrects a decision: a button for each top candidate, and a form for any other call.
import { fetchJson } from "./api.js";
import { getParameterLabel, getToolLabel, tools } from "./catalog.js";
import { h, renderButton } from "./dom.js";
import { translate } from "./messages.js";

export function renderCorrectionPanel(run, sendMessage, cancelRun) {
  const panel = h("div");

  async function submitCorrection(action, calls = []) {
    const learnedItem = await fetchJson("v1/corrections", "POST", { text: run.text, action, calls });
    panel.replaceChildren(h("p.notice", translate(learnedItem.state === "live" ? "learned_it" : "learned_sentence")));
    if (run.status === "needs_approval") await cancelRun();
    if (action !== "pass") await sendMessage?.(run.text);
  }

  const selectedTools = run.decision.calls.map((call) => call.tool);
  const alternativeTools = run.decision.candidates.map((candidate) => candidate.tool).filter((tool) => !selectedTools.includes(tool)).slice(0, 3);
  panel.append(
    h("p.soft", translate("meant")),
    h("div.row",
      alternativeTools.map((tool) => renderButton(getToolLabel(tool), () => submitCorrection("call", [{ tool }]))),
      ["plan", "pass"].map((action) => renderButton(translate(action), () => submitCorrection(action)))),
    h("details.actions",
      h("summary.soft", translate("something_else")),
      renderCallForm(run.decision, submitCorrection, sendMessage ? "save_and_ask" : "save")));
  return panel;
}

function renderCallForm(decision, submitCorrection, submitLabelKey) {
  const toolSelect = h("select", [...tools.keys()].map((name) => h("option", { value: name }, getToolLabel(name))));
  const fieldContainer = h("div");
  let fields = [];
  toolSelect.value = (decision.calls[0] ?? decision.candidates[0]).tool;
  toolSelect.onchange = () => {
    fields = tools.get(toolSelect.value).parameters.map((parameter) => [parameter, renderInput(parameter, decision.calls[0]?.arguments[parameter.name])]);
    fieldContainer.replaceChildren(...fields.map(([parameter, input]) => h("label", getParameterLabel(parameter), input)));
  };
  toolSelect.onchange();

  function submitForm() {
    const tool = toolSelect.value;
    const argumentEntries = fields
      .filter(([, input]) => input.value.trim())
      .map(([parameter, input]) => [parameter.name, parseArgument(parameter, input.value.trim())]);
    // Only the tool was changed, so the server extracts the arguments from the request.
    if (!argumentEntries.length && tool !== decision.calls[0]?.tool) return submitCorrection("call", [{ tool }]);
    const hasRequiredArguments = fields.every(([parameter, input]) => input.value.trim() || !parameter.required);
    return submitCorrection(hasRequiredArguments ? "call" : "ask", [{ tool, arguments: Object.fromEntries(argumentEntries) }]);
  }

  return [h("label", translate("tool"), toolSelect), fieldContainer, renderButton(translate(submitLabelKey), submitForm, ".primary")];
}

function renderInput(parameter, value) {
  const options = ["", ...parameter.choices].map((choice) => h("option", { value: String(choice) }, translate(String(choice))));
  const input = parameter.choices.length && !parameter.is_array ? h("select", options) : h("input");
  input.value = parameter.kind === "other" && value ? JSON.stringify(value) : String(value ?? "");
  return input;
}

function parseArgument(parameter, text) {
  if (parameter.kind === "other") return JSON.parse(text);
  const parseScalar = (item) =>
    parameter.choices.find((choice) => String(choice) === item) ?? (parameter.kind === "number" && isFinite(item) ? Number(item) : item);
  return parameter.is_array ? text.split(/[,，、]/).map((item) => parseScalar(item.trim())) : parseScalar(text);
}
