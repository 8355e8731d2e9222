// Renders the tables and charts of a tool result.
import { formatNumber, h } from "./dom.js";
import { translate } from "./messages.js";

const MAX_BARS = 10;
const MAX_ROWS = 12;
const MAX_UNWRAPPED_LENGTH = 14; // in characters; a longer cell may wrap
const SVG_NAMESPACE = "http://www.w3.org/2000/svg";
const isEmpty = (value) => (value ?? "") === "";

export function renderTable(columns, rows) {
  const columnClasses = columns.map((_, index) => (rows.every((row) => typeof row[index] === "number" || isEmpty(row[index])) ? ".number" : ""));
  const renderCell = (value, index) => {
    // The trailing parts of a composite key may be empty, so their separators are removed.
    const text = typeof value === "number" ? formatNumber(value) : String(value ?? "").replace(/( \| )+$/, "");
    return h(`td${columnClasses[index] || (text.length > MAX_UNWRAPPED_LENGTH ? ".long" : "")}`, text);
  };
  const renderHeader = (name, index) => h(`th${columnClasses[index]}`, String(name));
  return h("div.scroll", h("table", h("tr", columns.map(renderHeader)), rows.map((row) => h("tr", row.map(renderCell)))));
}

/** To fit a phone screen, omits empty columns, and moves columns with one constant text to a caption. */
function renderCompactTable(columns, rows) {
  const nonEmptyIndexes = [...columns.keys()].filter((index) => !rows.length || rows.some((row) => !isEmpty(row[index])));
  const isConstant = (index) => rows.every((row) => typeof row[index] === "string" && row[index] === rows[0][index]);
  const captionIndexes = rows.length > 2 && !nonEmptyIndexes.every(isConstant) ? nonEmptyIndexes.filter(isConstant) : [];
  const selectCells = (row) => nonEmptyIndexes.filter((index) => !captionIndexes.includes(index)).map((index) => row[index]);
  return [
    captionIndexes.length > 0 && h("div.soft", captionIndexes.map((index) => `${columns[index]}: ${rows[0][index]}`).join(" · ")),
    renderTable(selectCells(columns), rows.map(selectCells)),
  ];
}

export function renderResultTables(result) {
  const tables = Array.isArray(result?.tables) ? result.tables : [];
  const isValidTable = (table) => Array.isArray(table?.columns) && Array.isArray(table.rows) && table.rows.every(Array.isArray);
  return tables.filter(isValidTable).map(renderResultTable);
}

function renderResultTable({ title, columns, rows, total, chart }) {
  const points = chart ? rows.map((row) => [String(row[chart.label]), row[chart.value]]).filter(([, value]) => typeof value === "number") : [];
  const chartElement = points.length > 1 && (chart.kind === "line" ? renderLineChart(points) : renderBarChart(points.slice(0, MAX_BARS)));
  const rowCount = Math.min(rows.length, MAX_ROWS);
  const table = [renderCompactTable(columns, rows.slice(0, MAX_ROWS)), total > rowCount && h("p.soft", translate("rows_of", rowCount, total))];
  const heading = chartElement && !String(title).includes(columns[chart.value]) ? `${title} · ${columns[chart.value]}` : String(title);
  return h("section", h("h3", heading), chartElement, chartElement ? h("details", h("summary.soft", translate("details")), table) : table);
}

function renderBarChart(points) {
  const maxMagnitude = Math.max(...points.map(([, value]) => Math.abs(value))) || 1;
  return h("div.bars", points.map(([label, value]) => {
    const bar = h("div.bar");
    bar.style.width = `${(100 * Math.abs(value)) / maxMagnitude}%`;
    bar.style.opacity = value < 0 ? 0.4 : 1;
    return [h("span", label), bar, h("span.number", formatNumber(value))];
  }));
}

function renderLineChart(points) {
  const values = points.map(([, value]) => value);
  const minimum = Math.min(0, ...values);
  const maximum = Math.max(0, ...values);
  const svg = document.createElementNS(SVG_NAMESPACE, "svg");
  const polyline = document.createElementNS(SVG_NAMESPACE, "polyline");
  svg.setAttribute("viewBox", `0 -2 ${points.length - 1} 104`);
  svg.setAttribute("preserveAspectRatio", "none");
  polyline.setAttribute("points", values.map((value, index) => `${index},${(100 * (maximum - value)) / (maximum - minimum || 1)}`).join(" "));
  svg.append(polyline);
  return [h("div.soft", translate("highest", formatNumber(maximum))), svg, h("div.row.soft", h("span.grow", points[0][0]), points.at(-1)[0])];
}
