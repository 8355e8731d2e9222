// The Import page: previews a file, imports it, and undoes changes.
import { fetchJson } from "./api.js";
import { getToolLabel } from "./catalog.js";
import { formatNumber, formatTime, h, renderButton, renderList, reportErrors } from "./dom.js";
import { isEnglish, language, languageIndex, translate } from "./messages.js";
import { renderTable } from "./tables.js";

export async function renderImportPage(refreshPage, notice) {
  const [records, changes] = await Promise.all([fetchJson("v1/records"), fetchJson("v1/changes?limit=10")]);
  const types = new Map(records.types.map((type) => [type.name, type]));
  const getTypeLabel = (name) => types.get(name).label[languageIndex];
  const fileInput = h("input", { type: "file", accept: ".csv,.tsv,.txt,.xlsx,.xls", hidden: true });
  const typeSelect = h("select",
    h("option", { value: "" }, translate("by_headers")),
    records.types.map(({ name }) => h("option", { value: name }, getTypeLabel(name))));
  const replaceCheckbox = h("input", { type: "checkbox" });
  const previewPanel = h("div");
  const fieldByHeader = new Map();

  function uploadFile({ preview }) {
    const query = new URLSearchParams({ name: fileInput.files[0].name.slice(-60), language, preview, replace: replaceCheckbox.checked });
    if (typeSelect.value) query.set("type", typeSelect.value);
    for (const [header, field] of fieldByHeader) query.append("map", `${header}=${field}`);
    return fetchJson(`v1/imports?${query}`, "POST", fileInput.files[0]);
  }

  function getFieldLabel(type, target) {
    if (!isEnglish) return types.get(type).fields[target];
    const [field, nameSuffix] = target.split(".");
    const label = field.replaceAll("_", " ");
    return nameSuffix ? translate("name_of", label) : label;
  }

  function renderFieldSelect(type, header) {
    const options = Object.keys(types.get(type).fields).map((target) => h("option", { value: target }, getFieldLabel(type, target)));
    const onchange = ({ target }) => {
      fieldByHeader.set(header, target.value);
      updatePreview();
    };
    return h("label", header, h("select", { onchange }, h("option", translate("kept")), options));
  }

  async function importFile() {
    const result = await uploadFile({ preview: false });
    await refreshPage(translate("imported", formatNumber(result.changed ?? 0)));
  }

  const updatePreview = () => reportErrors(async () => {
    previewPanel.replaceChildren();
    if (!fileInput.files.length) return;
    const preview = await uploadFile({ preview: true });
    const changeCounts = Object.entries(preview.changes).map(([type, { added = 0, updated = 0, removed = 0 }]) =>
      h("li", translate("counts", getTypeLabel(type), added, updated, removed)));
    previewPanel.append(h("div",
      preview.sheets.map((sheet) => [
        h("h3", `${sheet.sheet} · ${translate("rows", getTypeLabel(sheet.type), formatNumber(sheet.rows))}`),
        renderTable(
          [translate("column"), translate("field")],
          Object.entries(sheet.mapping).map(([header, target]) => [header, getFieldLabel(sheet.type, target)])),
        sheet.kept_as_they_are.map((header) => renderFieldSelect(sheet.type, header)),
      ]),
      changeCounts.length ? [h("ul", changeCounts), renderButton(translate("do_import"), importFile, ".primary")] : h("p", translate("no_change"))));
  });
  typeSelect.onchange = updatePreview;
  replaceCheckbox.onchange = updatePreview;
  fileInput.onchange = () => {
    fieldByHeader.clear();
    updatePreview();
  };

  function openFileDialog() {
    fileInput.value = ""; // so that selecting the same file again fires a change event
    fileInput.click();
  }

  async function undoChange(change) {
    if (!confirm(translate("undo_sure"))) return;
    await fetchJson(`v1/changes/${change.id}/undo`, "POST");
    await refreshPage();
  }

  const describeChange = (change) => change.what.replace(/^(import|undo|correction)\b/, (key) => translate(key)).replace(/^\w+$/, getToolLabel);
  const renderChange = (change) => h("div.card.row",
    h("span.grow", `${describeChange(change)} · ${translate("records", formatNumber(change.count))} `, h("span.soft", formatTime(change.created * 1000))),
    change.undone ? h("span.soft", translate("undone")) : renderButton(translate("undo"), () => undoChange(change)));
  const countRows = records.types.filter((type) => type.count && !records.sample).map((type) => [getTypeLabel(type.name), type.count]);
  return [
    notice && h("p.notice", notice),
    h("div.card", h("p", translate("choose")), fileInput, renderButton(translate("choose_file"), openFileDialog),
      h("label", translate("kind"), typeSelect), h("label.tick", replaceCheckbox, translate("replace")), previewPanel),
    h("h2", translate("held")),
    countRows.length
      ? h("div.card", renderTable([translate("kind"), translate("how_many")], countRows))
      : h("p.notice", translate(records.sample ? "on_sample" : "nothing")),
    h("h2", translate("changes")),
    renderList(changes.map(renderChange)),
  ];
}
