// The entry point: navigation, and routing from the URL hash to a page.
import { fetchJson } from "./api.js";
import { loadTools } from "./catalog.js";
import { h, renderBadge, reportErrors } from "./dom.js";
import { renderImportPage } from "./importing.js";
import { renderLearningPage } from "./learning.js";
import { language, translate } from "./messages.js";
import { renderApprovalsPage, renderAskPage, renderHistoryPage, renderToolsPage } from "./requests.js";
import { renderStatusPage } from "./status.js";

const PAGE_RENDERERS = new Map([
  ["ask", renderAskPage],
  ["approvals", renderApprovalsPage],
  ["history", renderHistoryPage],
  ["tools", renderToolsPage],
  ["learning", renderLearningPage],
  ["import", renderImportPage],
  ["status", renderStatusPage],
]);
const APPROVAL_POLL_INTERVAL_MS = 15000;
const getCurrentPageName = () => (PAGE_RENDERERS.has(location.hash.slice(1)) ? location.hash.slice(1) : "ask");
const approvalCounter = h("span");

function showPage(notice) {
  const pageName = getCurrentPageName();
  const renderLink = (name) =>
    h("a", { href: `#${name}`, ariaCurrent: name === pageName ? "page" : null }, translate(name), name === "approvals" && approvalCounter);
  document.querySelector("nav").replaceChildren(...[...PAGE_RENDERERS.keys()].map(renderLink));
  return reportErrors(async () => {
    await loadTools();
    const page = h("div", { id: `${pageName}-page` }, await PAGE_RENDERERS.get(pageName)(showPage, notice));
    if (pageName === getCurrentPageName()) document.querySelector("main").replaceChildren(page);
    await updateApprovalCounter();
  });
}

async function updateApprovalCounter() {
  const runs = await fetchJson("v1/runs?status=needs_approval").catch(() => []);
  if (runs.length) approvalCounter.replaceChildren(" ", renderBadge("count", runs.length));
  else approvalCounter.replaceChildren();
}

document.documentElement.lang = language;
Object.assign(document.getElementById("language"), {
  textContent: translate("other_language"),
  onclick() {
    localStorage.language = language === "zh" ? "en" : "zh";
    location.reload();
  },
});
addEventListener("hashchange", () => showPage());
addEventListener("changed", updateApprovalCounter);
setInterval(updateApprovalCounter, APPROVAL_POLL_INTERVAL_MS);
showPage();
