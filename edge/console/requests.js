// The Ask, Approvals, Runs and Tools pages.
import { fetchJson } from "./api.js";
import { formatCall, formatExample, getToolLabel, tools } from "./catalog.js";
import { formatTime, h, renderBadge, renderButton, renderList, reportErrors } from "./dom.js";
import { language, localizeDescription, translate } from "./messages.js";
import { renderRunCard } from "./run.js";

const session = (sessionStorage.session ??= crypto.getRandomValues(new Uint32Array(4)).join("-"));
// At module level, so that the conversation survives navigation to another page.
const runCards = h("div");

export async function renderAskPage() {
  const input = h("input.grow", { placeholder: translate("prompt"), ariaLabel: translate("prompt"), required: true, autofocus: true });
  const sendMessage = async (text) => {
    const run = await fetchJson("v1/run", "POST", { text, session, wait: false });
    runCards.querySelector(`[data-run="${run.id}"]`)?.remove();
    runCards.prepend(renderRunCard(run, sendMessage));
    runCards.firstChild.dataset.run = run.id;
    scrollTo(0, 0);
  };
  const onsubmit = (event) => {
    event.preventDefault();
    reportErrors(async () => {
      await sendMessage(input.value);
      input.value = "";
    });
  };
  for (const card of runCards.children) card.dispatchEvent(new Event("revisited"));
  const usesSampleData = (await fetchJson("v1/records")).sample && tools.has("inventory_monitor");
  return [
    h("form.row.card", { onsubmit }, input, h("button.primary", translate("send"))),
    runCards,
    usesSampleData && [
      h("p.notice", translate("on_sample")),
      h("div.row", translate("samples").map((text) => renderButton(text, () => sendMessage(text)))),
    ],
  ];
}

export async function renderApprovalsPage() {
  const runs = await fetchJson("v1/runs?status=needs_approval&limit=200");
  return renderList(runs.map((run) => renderRunCard(run)), "none_waiting");
}

/** The run is fetched when the entry is first expanded. */
function renderHistoryEntry(runId, heading, time, status) {
  const entry = h("details.card", h("summary", renderBadge(status), " ", heading, " ", h("span.soft", formatTime(time))));
  const loadRun = async () => entry.append(renderRunCard(await fetchJson(`v1/runs/${runId}`)));
  entry.addEventListener("toggle", () => reportErrors(loadRun), { once: true });
  return entry;
}

export async function renderHistoryPage() {
  const [runs, tasks] = await Promise.all([fetchJson("v1/runs"), fetchJson("v1/tasks")]);
  const requestRuns = runs.filter((run) => !tasks.some((task) => task.id === run.id));
  const getTaskLabel = (task) => `${getToolLabel(task.tool)}${task.task_type === "schedule" ? ` · ${translate("schedule")}` : ""}`;
  return [
    h("h2", translate("requests")),
    renderList(requestRuns.map((run) => renderHistoryEntry(run.id, run.text || formatCall(run.steps[0]), run.created_at, run.status))),
    h("h2", translate("tasks")),
    renderList(tasks.map((task) => renderHistoryEntry(task.id, getTaskLabel(task), task.created * 1000, task.status))),
  ];
}

export function renderToolsPage() {
  const getExamples = (tool) => (tool.examples[language].length ? tool.examples[language] : Object.values(tool.examples).flat());
  const renderTool = (tool) => h("details.card",
    h("summary", getToolLabel(tool.name), " ", tool.effect && renderBadge(tool.effect), " ", !tool.runs_here && renderBadge("elsewhere")),
    h("p", localizeDescription(tool.description), " ", h("span.soft", tool.name)),
    h("p.soft", translate("examples", tool.example_count)),
    h("ul", getExamples(tool).map((text) => h("li", formatExample(tool, text)))));
  const entries = [...tools.values()].map(renderTool);
  const oninput = ({ target }) => {
    const query = target.value.toLowerCase();
    for (const entry of entries) entry.hidden = !entry.textContent.toLowerCase().includes(query);
  };
  return [h("div.row", h("input.grow", { type: "search", placeholder: translate("search"), oninput })), entries];
}
