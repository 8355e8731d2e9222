// The Status page: local share, speedup, device, latency and alerts.
import { fetchJson } from "./api.js";
import { formatNumber, h, renderList } from "./dom.js";
import { translate } from "./messages.js";
import { renderTable } from "./tables.js";

export async function renderStatusPage() {
  const overview = await fetchJson("v1/overview");
  const renderMetric = (labelKey, value, note) => h("div.card", h("div.soft", translate(labelKey)), h("div.figure", value), h("div.soft", note));
  const latencyRows = Object.entries(overview.tiers).map(([tier, { count, p50_ms, p99_ms }]) =>
    [translate(tier), count, Number(p50_ms.toFixed(1)), Number(p99_ms.toFixed(1))]);
  if (overview.cloud_calls) latencyRows.push([translate("cloud"), overview.cloud_calls, Math.round(overview.cloud_ms), null]);
  const localShare = overview.requests ? `${Math.round((100 * overview.on_the_box) / overview.requests)}%` : "–";
  return [
    h("div.figures",
      renderMetric("share", localShare, translate("of_requests", formatNumber(overview.requests))),
      overview.speedup
        ? renderMetric("speedup", `${overview.speedup.toFixed(1)}×`, translate("measured", overview.cloud_calls))
        : renderMetric("speedup", "–", translate("unmeasured")),
      renderMetric("device", overview.device.toUpperCase(), h("details", h("summary", translate("details")), overview.device_reason))),
    h("h2", translate("latency")),
    latencyRows.length ? h("div.card", renderTable(["tier", "count", "median", "slowest"].map((key) => translate(key)), latencyRows)) : renderList([]),
    h("h2", translate("alerts")),
    renderList(overview.alerts.map((text) => h("p.notice", text)), "all_well"),
    h("p", h("a", { href: "docs" }, translate("api"))),
  ];
}
