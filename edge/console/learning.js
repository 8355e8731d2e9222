// The Learning page: items that need review, live items, and rollback by version.
import { downloadFile, fetchJson, sendRequest } from "./api.js";
import { formatCall } from "./catalog.js";
import { formatTime, h, renderBadge, renderButton, renderList } from "./dom.js";
import { isEnglish, languageIndex, translate } from "./messages.js";

export async function renderLearningPage(refreshPage) {
  const [reviewItems, liveItems, inactiveItems, versions, { types }] = await Promise.all([
    fetchJson("v1/learned?state=waiting&state=sentence_only"),
    fetchJson("v1/learned?state=live&state=pending"),
    fetchJson("v1/learned?state=off&state=rejected"),
    fetchJson("v1/learned/versions"),
    fetchJson("v1/records"),
  ]);

  function renderActionButton(labelKey, confirmationKey, ...request) {
    const runAction = async () => {
      if (confirmationKey && !confirm(translate(confirmationKey))) return;
      await sendRequest(...request);
      await refreshPage();
    };
    return renderButton(translate(labelKey), runAction, ["accept", "widen"].includes(labelKey) ? ".primary" : "");
  }

  const renderItem = (item) => h("article.card",
    h("div.row", h("span.grow.soft", `${translate(item.source)} · ${formatTime(item.created * 1000)}`), renderBadge(item.state)),
    h("p", describeItem(item, types)),
    item.state !== "live" && item.breaks.length > 0 && h("p.notice", translate("breaks"), " ", item.breaks.slice(0, 3).join("; ")),
    h("div.row",
      reviewItems.includes(item) && [
        renderActionButton(item.state === "sentence_only" ? "widen" : "accept", null, `v1/learned/${item.id}/approve`, "POST"),
        renderActionButton("reject", null, `v1/learned/${item.id}/reject`, "POST"),
      ],
      renderActionButton("delete", "delete_sure", `v1/learned/${item.id}`, "DELETE")));

  const getChangedItems = (version) => [...reviewItems, ...liveItems, ...inactiveItems].filter((item) => version.ids.includes(item.id));
  const renderVersion = (version) => h("div.card.row",
    h("div.grow", `${version.version}. ${translate(version.what.replace(/ to \d+/, ""))} `, h("span.soft", formatTime(version.created * 1000)),
      getChangedItems(version).map((item) => h("div.soft", describeItem(item, types)))),
    renderActionButton("roll_back", "roll_sure", "v1/learned/rollback", "POST", { version: version.version - 1 }));

  return [
    h("h2", translate("to_decide")), renderList(reviewItems.map(renderItem)),
    h("h2", translate("in_use")), renderList(liveItems.map(renderItem)),
    liveItems.length > 0 && renderButton(translate("export"), () => downloadFile("v1/learned/export", "learned.yaml")),
    h("h2", translate("versions")), renderList(versions.map(renderVersion)),
  ];
}

function describeRepair({ type, field, before, after }, types) {
  const recordType = types.find((candidate) => candidate.name === type);
  const fieldLabel = (!isEnglish && recordType?.fields[field]) || field.replaceAll("_", " ");
  let messageKey = "change_to";
  if (field === "") messageKey = "add_alias";
  else if (before === null) messageKey = "fill_in";
  return translate(messageKey, recordType?.label[languageIndex] ?? type, fieldLabel, before, after);
}

function describeItem({ repair, text, phrases, calls, action }, types) {
  if (repair) return describeRepair(repair, types);
  const trigger = text ? `“${text}”` : translate("holding", phrases.join("”, “"));
  return `${trigger} → ${calls.map(formatCall).join("; ") || translate(action)}`;
}
