/** The report: one HTML file, with no script and nothing from outside. */

import { formatEnergy, formatExtrapolation, formatSmall, pointName } from "../format.js";
import { levelsOf, mainLevelName, type PointResult, type Results, softwareOf } from "../results.js";
import { evolvedColumns, tasks } from "../tasks/index.js";
import { failureOf, warningsOf } from "../warnings.js";
import type { Drawing } from "./canvas.js";
import type { Figure } from "./figures.js";
import { lineChart } from "./line-chart.js";
import { heatMap, siteMap } from "./maps.js";
import { scanFigures } from "./scan.js";

/** The points of a larger scan have a row each, and no figures of their own. */
const MAX_DETAILED_POINTS = 40;
/** Heat maps take much of a page's size. */
const MAX_POINTS_WITH_HEAT_MAPS = 12;
const MAX_MODEL_CHARACTERS = 200_000;

const STYLE = `
:root { color-scheme: light dark; --ink: #1d2733; --page: #fff; --faint: #566270; --line: #dde3ea; --panel: #f3f6f9; --alarm-panel: #fdeceb; --alarm-ink: #7a1712; }
@media screen and (prefers-color-scheme: dark) { :root { --ink: #dfe3e8; --page: #1b1b1f; --faint: #a3acb8; --line: #3a3f47; --panel: #26292f; --alarm-panel: #3d1f1e; --alarm-ink: #ffc4bf; } }
body { font: 16px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--page); max-width: 1240px; margin: 0 auto; padding: 32px min(20px, 3vw) 64px; }
h1 { font-size: 30px; line-height: 1.2; margin: 0 0 6px; overflow-wrap: anywhere; }
h2 { font-size: 20px; margin: 40px 0 16px; padding-bottom: 6px; border-bottom: 1px solid var(--line); break-after: avoid; }
.lead, figcaption, dt, footer, th { color: var(--faint); }
.lead { margin: 0 0 20px; }
.alarm { background: var(--alarm-panel); border-left: 5px solid #b3261e; color: var(--alarm-ink); padding: 12px 16px; margin: 16px 0; overflow-wrap: anywhere; }
dl { display: flex; flex-wrap: wrap; gap: 12px; margin: 20px 0; }
dl div { background: var(--panel); border-radius: 8px; padding: 10px 16px; }
dt { font-size: 13px; }
dd { margin: 0; font-size: min(19px, 4.6vw); font-weight: 600; font-variant-numeric: tabular-nums; }
.figures { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 360px), 1fr)); gap: 28px 20px; align-items: start; }
figure { margin: 0; break-inside: avoid; }
figure > svg { width: 100%; max-width: 520px; height: auto; overflow: visible; }
figure figure > div { order: 1; margin: 4px 0 0; font-size: 13px; min-height: 0; }
figure figure { display: flex; flex-direction: column; }
figcaption { font-size: 14px; margin-top: 6px; }
.table { overflow-x: auto; }
table { border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums; white-space: nowrap; }
th, td { padding: 5px 14px; text-align: right; border-bottom: 1px solid var(--line); }
tr.failed { background: var(--alarm-panel); color: var(--alarm-ink); }
details { margin: 8px 0; }
summary { cursor: pointer; }
pre { background: var(--panel); border-radius: 8px; padding: 16px; overflow-x: auto; font-size: 13px; }
footer { font-size: 13px; margin-top: 32px; }
`;

/** Text that is already HTML. */
class Markup {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

type Content = string | number | Markup | readonly Content[];

function written(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (typeof content === "object") return content.map(written).join("");
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A template tag that escapes every value that is not already `Markup`. */
const html = (parts: TemplateStringsArray, ...contents: Content[]): Markup =>
  new Markup(parts.reduce((text, part, i) => text + written(contents[i - 1]) + part));

function drawingOf(figure: Figure): Drawing | undefined {
  if ("data" in figure) return lineChart(figure);
  return "rows" in figure ? heatMap(figure) : siteMap(figure);
}

function section(heading: string, figures: readonly Figure[]): Content {
  const drawn = figures.flatMap((figure) => {
    const drawing = drawingOf(figure);
    if (drawing === undefined) return [];
    const caption = [figure.caption, drawing.note ?? []].flat().join(" ");
    return html`<figure>${new Markup(drawing.html)}<figcaption>${caption}</figcaption></figure>\n`;
  });
  return drawn.length > 0 ? html`<h2>${heading}</h2>\n<div class="figures">${drawn}</div>\n` : "";
}

/** Convergence comes last. */
function sections(point: PointResult, withHeatMaps: boolean): Content {
  const isShown = (figure: Figure): boolean => withHeatMaps || !("rows" in figure);
  return tasks
    .flatMap((task) => Object.entries(task.figures?.(point) ?? {}))
    .sort(([a], [b]) => Number(a === "Convergence") - Number(b === "Convergence"))
    .map(([heading, figures]) => section(heading, figures.filter(isShown)));
}

function cards(point: PointResult): Content {
  const facts = tasks.flatMap((task) => Object.entries(task.cards?.(point) ?? {}));
  return html`<dl>${facts.map(([name, value]) => (value ? html`<div><dt>${name}</dt><dd>${String(value)}</dd></div>` : ""))}</dl>\n`;
}

/** A row for each level. That of the lowest also has the state that a quench has evolved. */
function table({ scanned, points }: Results): Content {
  const hasLevels = points.some(({ excited }) => excited.length > 0);
  const rows = points.flatMap((point) =>
    levelsOf(point).map(({ energy, extrapolation, maxDim, discardedWeight, converged }, level) => {
      const found = {
        energy: formatEnergy(energy),
        "without truncation": extrapolation ? formatExtrapolation(extrapolation) : "",
        "bond dimension": maxDim,
        discarded: formatSmall(discardedWeight),
        converged: converged ? "yes" : "NO",
      };
      const cells: [title: string, value: Content][] = [
        ...scanned.map((name): [string, Content] => [name, point.parameters[name] as number]),
        ...Object.entries({
          ...(hasLevels && { level }),
          ...(point.sweeps.length > 0
            ? found
            : { [`energy of the ${mainLevelName(point)}`]: found.energy }),
          ...(level === 0 && evolvedColumns(point)),
        }),
      ];
      return { cells, converged };
    }),
  );
  const titles = rows[0].cells.map(([title]) => html`<th>${title}</th>`);
  const lines = rows.map(
    ({ cells, converged }) =>
      html`<tr class="${converged ? "" : "failed"}">${cells.map(([, value]) => html`<td>${value}</td>`)}</tr>\n`,
  );
  return html`<h2>Energies</h2>\n<div class="table"><table><tr>${titles}</tr>\n${lines}</table></div>\n`;
}

function alarms(results: Results): Content {
  const alarm = (title: string, text: string): Markup =>
    html`<p class="alarm" role="alert"><strong>${title}</strong> ${text}</p>\n`;
  const failure = failureOf(results);
  return [
    failure ? alarm("Not converged.", failure) : "",
    warningsOf(results).map((text) => alarm("Take care.", text)),
  ];
}

function scanBody(results: Results): Content {
  const { scanned, points } = results;
  const withHeatMaps = points.length <= MAX_POINTS_WITH_HEAT_MAPS;
  const isDetailed = points.length <= MAX_DETAILED_POINTS;
  const lacking = isDetailed
    ? `With more than ${MAX_POINTS_WITH_HEAT_MAPS} points, heat maps are left out.`
    : `With more than ${MAX_DETAILED_POINTS} points, these figures are left out.`;
  const details = (point: PointResult): Markup =>
    html`<details><summary>${pointName(point.parameters, scanned)}</summary>${cards(point)}${sections(point, withHeatMaps)}</details>\n`;
  return [
    section("Scan", scanFigures(results)),
    table(results),
    html`<h2>Each point</h2>\n`,
    withHeatMaps ? "" : html`<p class="lead">${lacking} The results have all values.</p>\n`,
    isDetailed ? points.map(details) : "",
  ];
}

export function reportPage(results: Results): string {
  const { title, model, scanned, points } = results;
  const [first] = points;
  const body =
    scanned.length > 0
      ? scanBody(results)
      : [cards(first), first.excited.length > 0 ? table(results) : "", sections(first, true)];
  const fixed = Object.entries(first.parameters).filter(
    ([name, value]) =>
      typeof value === "number" && points.every(({ parameters }) => parameters[name] === value),
  );
  const facts = [
    points.every(({ sites }) => sites === first.sites) ? first.sites : "",
    pointName(Object.fromEntries(fixed)),
    scanned.length > 0 ? `${points.length} points in ${scanned.join(" and ")}` : "",
  ];
  const seeds = [...new Set(points.map(({ seed }) => seed))].join(", ");
  const software = softwareOf(results).join(", ");
  const seconds = points.reduce((sum, point) => sum + point.seconds, 0);
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${new Markup(STYLE)}</style>
<h1>${title}</h1>
<p class="lead">${facts.filter(Boolean).join(" · ")}</p>
${alarms(results)}${body}<h2>The model</h2>
<pre>${model.slice(0, MAX_MODEL_CHARACTERS)}</pre>${model.length > MAX_MODEL_CHARACTERS ? html`<p class="lead">The rest of this long model is left out.</p>` : ""}
<footer>${software && `${software}. `}Seed ${seeds}. Computed in ${seconds.toFixed(1)} seconds.</footer>
</html>
`.text;
}
