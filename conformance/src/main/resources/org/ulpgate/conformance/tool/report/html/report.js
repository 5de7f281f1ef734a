// Draws the charts of a report. Names from the data reach the page only as text.
"use strict";

const results = JSON.parse(document.getElementById("data").textContent);
const COLOURS = ["#1f6fd0", "#e8830c", "#159c6b", "#9353d3", "#8a6d3b", "#0ea5b7"];
const INK = "#1c2430", FAINT = "#667085", RULE = "#e9ecf1", BAD = "#c4281c";
const SMALLEST_DECADE = -2;

const isError = (outcome) => typeof outcome === "number";
const isDefect = (outcome) => typeof outcome === "string";
const count = (number) => number.toLocaleString("en-US");
const power = (decade) => (Math.abs(decade) <= 3 ? String(10 ** decade) : "1e" + decade);

/** A number in few digits, with an exponent if it is far from 1. */
function short(number, digits) {
  const rounded = Number(number.toPrecision(digits));
  const size = Math.abs(rounded);
  return size >= 1e6 || (size < 1e-4 && size > 0) ? rounded.toExponential().replace("+", "") : String(rounded);
}

function element(tag, text, className) {
  return Object.assign(document.createElement(tag), { textContent: text ?? "", className: className ?? "" });
}

function describe(outcome) {
  if (isError(outcome)) return short(outcome, 5) + " ulp";
  return isDefect(outcome) ? "defect: " + outcome : outcome ? "right" : "left out or undecided";
}

/** The lines that tell an input, whose points are [position, bits, number]. */
function input(result, points) {
  return points.map(([, bits, number], i) => `${result.axes[i].name} = ${short(Number(number), 8)}  (${bits})`);
}

const tooltip = {
  confine: true,
  textStyle: { fontSize: 12, color: INK },
  formatter({ data }) {
    const box = element("div");
    (data.tell?.() ?? []).forEach((line, i) => box.append(element(i ? "div" : "b", line)));
    return box;
  },
};

/** Adds a figure, which is drawn when it first comes near the screen. */
function figure(parent, kind, title, caption, option) {
  const box = element("figure", "", kind), legend = element("figcaption"), area = element("div", "", "chart");
  legend.append(element("b", title), element("span", caption));
  box.append(legend, area);
  parent.append(box);
  pending.set(area, option);
}

const pending = new Map();

function draw(area) {
  const option = pending.get(area);
  if (!pending.delete(area)) return;
  const chart = echarts.init(area, null, { renderer: "svg" });
  const render = () =>
    chart.setOption({ animation: false, tooltip, textStyle: { fontFamily: "system-ui, sans-serif" }, ...option(area) }, true);
  render();
  let width = area.clientWidth;
  new ResizeObserver(() => {
    if (width === area.clientWidth) return;
    width = area.clientWidth;
    chart.resize();
    render();
  }).observe(area);
}

/** Grid lines at the round numbers of an axis that keep a gap between them. */
function ticks(axis, direction, from, to, gap, colour) {
  const kept = [];
  for (const [position, text] of axis.ticks) {
    if (position >= from && position <= to && kept.every((other) => Math.abs(other[direction] - position) >= gap)) {
      kept.push({
        [direction]: position,
        lineStyle: { color: colour, type: "solid" },
        label: { position: "start", formatter: () => text.replace(/^(-?1)(0{4,})$/, (_, one, zeros) => one + "e" + zeros.length), color: FAINT, fontSize: 11 },
      });
    }
  }
  return kept;
}

const rules = (data, axes) => ({
  type: "scatter", data: [], ...axes,
  markLine: { silent: true, symbol: "none", precision: 8, data },
});

const bareAxis = (name, min, max, nameGap) => ({
  type: "value", min, max, name, nameGap, nameLocation: "middle", nameTextStyle: { color: INK, fontStyle: "italic" },
  axisLabel: { show: false }, axisTick: { show: false }, axisLine: { show: false }, splitLine: { show: false },
});

/** Each sampled input of a result, with its outcome. */
function samples(result, plane = result.planes?.[0]) {
  if (!plane) return result.curve.x.map((x, i) => ({ at: [x], outcome: result.curve.outcomes[i] }));
  return plane.outcomes.map((outcome, i) => {
    const column = i % plane.x.length, row = Math.floor(i / plane.x.length), at = [...plane.centre];
    at.splice(plane.first, 2, plane.x[column], plane.y[row]);
    return { at, outcome, column, row };
  });
}

function errorChart(group, area) {
  const shown = (mark) => isError(mark.outcome) || isDefect(mark.outcome);
  const marks = group.map((result) => [samples(result).filter(shown), result.found]);
  const all = marks.flat(2), budget = group[0].budget;
  const places = all.map((mark) => mark.at[0][0]);
  const margin = Math.max(0.002, (Math.max(...places) - Math.min(...places)) / 80);
  const from = Math.min(...places) - margin, to = Math.max(...places) + margin;
  const largest = Math.max(1, budget ?? 0, ...all.map((mark) => mark.outcome).filter(isError));
  const step = Math.ceil((Math.log10(largest) - SMALLEST_DECADE) / 8);
  const bottom = Math.floor(SMALLEST_DECADE / step) * step;
  const top = Math.ceil(Math.log10(largest) / step + 0.05) * step;
  const hasDefects = all.some((mark) => isDefect(mark.outcome));
  const height = (outcome, lane) =>
    isDefect(outcome) ? top + step * (1 - (0.6 * lane) / group.length) : Math.max(bottom, Math.log10(outcome));

  const series = group.flatMap((result, lane) => {
    const alone = group.length === 1, colour = COLOURS[lane];
    const name = (kind) => (alone ? kind : result.title);
    const data = (list) =>
      list.map((mark) => ({
        value: [mark.at[0][0], height(mark.outcome, lane)],
        tell: () => [describe(mark.outcome), result.title, mark.what ?? "a sample", ...input(result, mark.at)],
      }));
    const [sampled, found] = marks[lane];
    const errors = (list) => data(list.filter((mark) => isError(mark.outcome)));
    return [
      { name: name("worst of its region"), data: errors(found), symbol: "diamond", symbolSize: 11, z: 6,
        itemStyle: { color: alone ? INK : colour, borderColor: "#fff", borderWidth: 1, opacity: 1 } },
      { name: name("sample"), data: errors(sampled), symbolSize: 3.5, itemStyle: { color: colour, opacity: 0.5 } },
      { name: name("defect"), data: data([...sampled, ...found].filter((mark) => isDefect(mark.outcome))),
        symbol: "rect", symbolSize: [3, 11], itemStyle: { color: alone ? BAD : colour, opacity: 1 } },
    ].filter((each) => each.data.length).map((each) => ({ type: "scatter", progressive: 0, clip: false, ...each }));
  });

  const level = (ulps, text, color, type) => ({
    yAxis: height(ulps), lineStyle: { color, type, width: 1.2 },
    label: { position: "end", formatter: () => text, color, fontSize: 11 },
  });
  const lines = ticks(group[0].axes[0], "xAxis", from, to, ((to - from) * 48) / (area.clientWidth - 130), RULE);
  if (budget !== undefined) lines.push(level(budget, "budget " + short(budget, 4), BAD, "dashed"));
  if (step === 1 && !(budget < 1)) lines.push(level(0.5, "½ ulp", FAINT, "dotted"));
  const label = (decade) => (decade > top ? "defect" : (decade === bottom ? "≤" : "") + power(decade));
  return {
    grid: { left: 62, right: 68, top: 34, bottom: 44 },
    legend: { type: "scroll", top: 0, left: 56, itemWidth: 10, itemHeight: 10, textStyle: { color: FAINT } },
    xAxis: bareAxis(group[0].axes[0].name, from, to, 26),
    yAxis: {
      type: "value", min: bottom, max: top + (hasDefects ? step : 0), interval: step,
      name: "error in ulp", nameLocation: "middle", nameGap: 48, nameTextStyle: { color: FAINT },
      axisLine: { show: false }, axisTick: { show: false }, splitLine: { lineStyle: { color: RULE } },
      axisLabel: { formatter: label, color: FAINT, fontSize: 11 },
    },
    series: [...series, rules(lines)],
  };
}

/** The classes of a heat map: greens to the default budget, then ever darker warm colours. */
const SHADES = [
  ["no error", "#eef1f5", (outcome) => outcome === true],
  ["≤ ½ ulp", "#d3ecdf", (outcome) => outcome <= 0.5],
  ["≤ 1", "#9ad4b8", (outcome) => outcome <= 1],
  ["≤ 4", "#52ab8e", (outcome) => outcome <= 4],
  ["≤ 32", "#f8cf5b", (outcome) => outcome <= 32],
  ["≤ 1000", "#f09536", (outcome) => outcome <= 1000],
  ["> 1000", "#d4421e", isError],
  ["defect", "#5b1a55", isDefect],
];

const shade = (outcome) => SHADES.findIndex(([, , holds]) => holds(outcome));

function planeChart(result, plane, area) {
  const [across, up] = result.axes.slice(plane.first);
  const cells = samples(result, plane).filter((cell) => cell.outcome !== null).map((cell) => ({
    value: [cell.column, cell.row, shade(cell.outcome)],
    tell: () => [describe(cell.outcome), ...input(result, cell.at)],
  }));
  // A sample misses narrow ridges, so the check's own finds are shown too where they lie in the plane.
  const found = result.axes.length > 2 ? [] : result.found.map((mark) => ({
    value: [mark.at[0][0], mark.at[1][0], shade(mark.outcome)],
    tell: () => [describe(mark.outcome), mark.what, ...input(result, mark.at)],
  }));
  const used = new Set([...cells, ...found].map((cell) => cell.value[2]));
  const grid = (points) => ({ type: "category", show: false, data: points.map((_, i) => i) });
  const over = { xAxisIndex: 1, yAxisIndex: 1 };
  const line = "rgba(28, 36, 48, 0.12)";
  return {
    grid: { left: 62, right: 92, top: 8, bottom: 44 },
    xAxis: [grid(plane.x), { ...bareAxis(across.name, 0, 1, 26), position: "bottom" }],
    yAxis: [grid(plane.y), { ...bareAxis(up.name, 0, 1, 48), position: "left" }],
    visualMap: {
      type: "piecewise", dimension: 2, seriesIndex: [0, 1], right: 0, top: 0, align: "left", itemWidth: 12, itemHeight: 12,
      textStyle: { color: FAINT, fontSize: 11 },
      pieces: SHADES.map(([label, color], value) => ({ value, label, color })).filter((piece) => used.has(piece.value)),
    },
    series: [
      { type: "heatmap", data: cells, progressive: 0, z: 0 },
      { type: "scatter", ...over, data: found, z: 6, symbol: "diamond", symbolSize: 12,
        itemStyle: { borderColor: INK, borderWidth: 0.7, opacity: 1 } },
      rules([...ticks(across, "xAxis", 0, 1, 44 / (area.clientWidth - 154), line), ...ticks(up, "yAxis", 0, 1, 0.07, line)], over),
      { type: "scatter", ...over, z: 7, symbolSize: 18, itemStyle: { color: "transparent", borderColor: INK, borderWidth: 2, opacity: 1 },
        data: [{
          value: plane.centre.slice(plane.first, plane.first + 2).map(([position]) => position),
          tell: () => ["the input explained", ...input(result, plane.centre)],
        }].filter(() => result.explained) },
    ],
  };
}

function histogramChart(result) {
  const total = result.histogram.reduce((sum, [, inputs]) => sum + inputs, 0);
  // The last bin also takes wrong NaNs and infinities, so empty ones may come before it.
  const counted = result.histogram.slice(0, -1), beyond = result.histogram.at(-1);
  const bins = counted.slice(0, counted.findLastIndex(([, inputs]) => inputs > 0) + 1);
  if (beyond[1] > 0) bins.push(["more, NaN, inf", beyond[1]]);
  return {
    grid: { left: 20, right: 96, top: 8, height: Math.min(324, bins.length * 30), containLabel: true },
    // Offset by a decade, so that a single input still has a bar.
    xAxis: { type: "value", show: false, min: 0, max: "dataMax" },
    yAxis: {
      type: "category", inverse: true, data: bins.map(([steps]) => steps), axisTick: { show: false },
      axisLine: { lineStyle: { color: RULE } }, axisLabel: { color: FAINT, fontSize: 11, interval: 0 },
    },
    series: [{
      type: "bar", barCategoryGap: "25%", itemStyle: { color: "#8db4e6" },
      label: { show: true, position: "right", color: INK, fontSize: 11, formatter: ({ dataIndex }) => count(bins[dataIndex][1]) },
      data: bins.map(([steps, inputs]) => ({
        value: inputs ? Math.log10(inputs) + 1 : 0,
        tell: () => [`${steps} steps off`, `${count(inputs)} inputs, ${short((100 * inputs) / total, 3)}%`],
      })),
    }],
  };
}

function addCharts(parent) {
  const group = parent.dataset.results.split(" ").map((index) => results[index]);
  const [result] = group;
  const hasMarks = (each) => each.axes && (each.found.length || samples(each).some((mark) => isError(mark.outcome)));
  if (group.some(hasMarks)) {
    const dots = `Dots: a fixed sample of ${count(samples(result).length)} inputs, which bounds nothing.`;
    const diamonds = result.exhaustive ? "the worst of all inputs in each region" : "the worst that the search found in each region";
    figure(parent, "errors", "Error against input", `Diamonds: ${diamonds}. ${dots} The input's scale is logarithmic, and squeezed far from 1.`, (area) => errorChart(group, area));
  }
  if (group.length > 1) return;
  const planes = result.planes ?? [];
  const histogram = () =>
    figure(parent, "histogram", "Steps from the correctly rounded result", "All inputs that were checked, on a log scale.", () => histogramChart(result));
  // Charts go two to a row.
  if (planes.length !== 1) histogram();
  for (const plane of planes) {
    const [across, up] = result.axes.slice(plane.first);
    const held = plane.centre
      .map(([, , number], i) => `${result.axes[i].name} = ${short(Number(number), 4)}`)
      .filter((_, i) => i !== plane.first && i !== plane.first + 1);
    const caption = "One sample in each cell" + (held.length ? ", at " + held.join(", ") : "") + "; blank if left out."
      + (held.length || !result.found.length ? "" : " Diamonds: what the check found.")
      + (result.explained ? " Ring: the input explained." : "");
    figure(parent, "plane", `Error over ${across.name} and ${up.name}`, caption, (area) => planeChart(result, plane, area));
  }
  if (planes.length === 1) histogram();
}

document.querySelectorAll(".charts").forEach(addCharts);

// A folder may hold hundreds of pairs, so only the first charts are drawn at once.
const EAGER_CHARTS = 12;
[...pending.keys()].slice(0, EAGER_CHARTS).forEach(draw);
const watcher = new IntersectionObserver(
  (entries) => entries.filter((entry) => entry.isIntersecting).forEach((entry) => draw(entry.target)),
  { rootMargin: "600px" },
);
pending.forEach((_, area) => watcher.observe(area));
addEventListener("beforeprint", () => [...pending.keys()].forEach(draw));
