// The card of one run: live step status, the answer, and the available actions.
import { downloadFile, fetchJson, sendRequest } from "./api.js";
import { formatAnswer, formatCall } from "./catalog.js";
import { renderCorrectionPanel } from "./correct.js";
import { formatTime, h, renderBadge, renderButton, reportErrors } from "./dom.js";
import { translate, translateReason } from "./messages.js";
import { renderResultTables } from "./tables.js";

const SSE_DATA_PREFIX = "data: ";
const REPORT_FORMATS = [["html", "HTML"], ["xlsx", "Excel"]];

/** `sendMessage` sends a text to the run's session. It is undefined outside the Ask page. */
export function renderRunCard(initialRun, sendMessage) {
  const card = h("article.card");
  let run = initialRun;

  /** Shows `latestRun`, and follows its server-sent events while it is running. */
  async function showRun(latestRun) {
    run = latestRun;
    updateCard();
    if (run.status !== "running") return;
    const response = await sendRequest(`v1/runs/${run.id}/events`);
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let incompleteEvent = "";
    while (true) {
      const { done, value } = await reader.read();
      if (done) break;
      const events = (incompleteEvent + value).split("\n\n");
      incompleteEvent = events.pop();
      for (const event of events) applyEvent(event);
      updateCard();
    }
    dispatchEvent(new Event("changed"));
  }

  function applyEvent(event) {
    const payload = JSON.parse(event.slice(event.indexOf(SSE_DATA_PREFIX) + SSE_DATA_PREFIX.length));
    if (event.startsWith("event: run")) {
      run = payload;
      return;
    }
    const index = run.steps.findIndex((step) => step.id === payload.id);
    if (index < 0) run.steps.push(payload);
    else run.steps[index] = payload;
  }

  const postAction = async (action, body) => showRun(await fetchJson(`v1/runs/${run.id}/${action}`, "POST", body));
  const cancelRun = () => postAction("cancel");

  function updateCard() {
    const unapprovedSteps = run.steps.filter((step) => step.status === "needs_approval");
    const hasUnknownOutcome = unapprovedSteps.some((step) => step.outcome_unknown);
    const options = run.status === "needs_input" && sendMessage ? run.steps.flatMap((step) => step.result?._needs_input?.options ?? []) : [];
    const tables = run.steps.flatMap((step) => (unapprovedSteps.includes(step) ? [] : renderResultTables(step.result)));
    const approval = { approval: run.approval, wait: false };
    const correctionContainer = h("div");
    const showCorrectionPanel = () => correctionContainer.replaceChildren(renderCorrectionPanel(run, sendMessage, cancelRun));
    card.replaceChildren(...h("div",
      h("div.row", h("strong.grow", run.text || run.steps[0]?.tool), !sendMessage && h("span.soft", formatTime(run.created_at)), renderBadge(run.status)),
      (run.steps.length > 1 || run.status === "running") && h("ol.steps", run.steps.map((step) => h("li", renderBadge(step.status), " ", formatCall(step)))),
      unapprovedSteps.length > 0 && !hasUnknownOutcome ? renderApprovalPrompt(unapprovedSteps) : h("p.said", formatAnswer(run.answer ?? "")),
      run.plan && tables.length ? h("details", h("summary.soft", translate("step_results")), tables) : tables,
      h("div.row.actions",
        options.map((option) => renderButton(option, () => sendMessage(option))),
        unapprovedSteps.length > 0 && renderButton(translate("approve"), () => postAction("approve", approval), ".primary"),
        hasUnknownOutcome && renderButton(translate("mark_done"), () => postAction("approve", { ...approval, outcome: "done" })),
        ["running", "needs_approval"].includes(run.status) && renderButton(translate("cancel"), cancelRun),
        run.status === "done" && (tables.length > 0 || run.steps.some((step) => step.result?.sections)) && renderReportButtons(run),
        run.decision && run.status !== "running" && renderButton(translate("wrong"), showCorrectionPanel, ".quiet"),
      ),
      correctionContainer,
      run.decision && renderDecisionDetails(run),
    ).childNodes);
  }

  // The run may have been approved on another page.
  card.addEventListener("revisited", () => {
    if (run.status === "needs_approval") reportErrors(async () => showRun(await fetchJson(`v1/runs/${run.id}`)));
  });
  reportErrors(() => showRun(initialRun));
  return card;
}

function renderApprovalPrompt(steps) {
  const renderPreview = ({ preview }) =>
    preview && h("p.said", preview.tool_output.split("\n").filter((line) => !line.startsWith("  ") || !preview.tables).join("\n"));
  return [h("p.soft", translate("will_run")), steps.map((step) => [h("p.notice", formatCall(step)), renderPreview(step), renderResultTables(step.preview)])];
}

function renderReportButtons(run) {
  return REPORT_FORMATS.map(([format, label]) =>
    renderButton(`${translate("report")} · ${label}`, () => downloadFile(`v1/runs/${run.id}/report?format=${format}`, `report.${format}`)));
}

function renderDecisionDetails({ decision, by_cloud, synthesis }) {
  const tierAndLatency = `${translate(by_cloud ? "cloud" : decision.tier)} · ${decision.elapsed_ms.toFixed(1)} ms`;
  const confidence = decision.calls.length ? ` · ${translate("sure")} ${Math.round(100 * decision.confidence)}%` : "";
  return h("details.soft",
    h("summary", `${translate("why")} · ${tierAndLatency}${confidence}`),
    decision.calls.map((call) => h("p", formatCall(call))),
    h("p", translateReason(decision.reason)),
    (synthesis?.reasoning_chain ?? []).map((line) => h("p", formatAnswer(line))));
}
