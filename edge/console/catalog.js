// The tool catalog, and display labels for tools, parameters and calls.
import { fetchJson } from "./api.js";
import { isEnglish, localizeDescription, translate } from "./messages.js";

export const tools = new Map();

export async function loadTools() {
  for (const tool of await fetchJson("v1/catalog")) tools.set(tool.name, tool);
}

export function getToolLabel(name) {
  const label = localizeDescription(tools.get(name)?.description ?? "").split(/[：:。]|\. /)[0].slice(0, 70);
  return label ? label[0].toUpperCase() + label.slice(1) : name;
}

/** In English, the parameter's name is a clearer label than its description. */
export function getParameterLabel({ name, description }) {
  const chineseLabel = isEnglish ? "" : localizeDescription(description).split(/[，,。]/)[0].slice(0, 40);
  return chineseLabel || name.replaceAll("_", " ");
}

/** Replaces each {placeholder} of an example with the label of its parameter. */
export function formatExample(tool, text) {
  return text.replace(/\{(\w+)\}/g, (_, name) => {
    const parameter = tool.parameters.find((candidate) => candidate.name === name) ?? { name, description: "" };
    return `[${getParameterLabel(parameter)}]`;
  });
}

/** Replaces the tool identifiers and JSON arguments in a server-generated answer with display labels. */
export function formatAnswer(answer) {
  const withoutToolPrefixes = answer.replace(/^- (\w+): /gm, (match, tool) => (tools.has(tool) ? "- " : match));
  return withoutToolPrefixes.replace(/\b(\w+)( \{.*?\}(?![,}\]"]))?/g, (match, tool, argumentsJson) => {
    try {
      // Without arguments or an underscore, a tool name such as `weather` may be an ordinary word.
      const isCall = tools.has(tool) && (argumentsJson || tool.includes("_"));
      return isCall ? formatCall({ tool, arguments: JSON.parse(argumentsJson ?? "{}") }) : match;
    } catch {
      return match;
    }
  });
}

export function formatCall({ tool, arguments: callArguments }) {
  const parameters = tools.get(tool)?.parameters ?? [];
  const formattedArguments = Object.entries(callArguments ?? {}).map(([name, value]) => {
    const parameter = parameters.find((candidate) => candidate.name === name);
    return `${parameter ? getParameterLabel(parameter) : name}: ${formatArgumentValue(parameter, value)}`;
  });
  return getToolLabel(tool) + (formattedArguments.length ? ` (${formattedArguments.join(", ")})` : "");
}

function formatArgumentValue(parameter, value) {
  if (value?.$from) return "…"; // a reference to the result of an earlier step
  if (typeof value !== "string") return JSON.stringify(value);
  return parameter?.kind === "choice" ? translate(value) : value;
}
