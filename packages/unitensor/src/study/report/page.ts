/** The report: one HTML file, with no script and nothing from outside. */
import { formatEnergy, formatExtrapolation, formatSmall, pointName } from "../format.js";
import { levelsOf, type PointResult, type Results, softwareOf } from "../results.js";
import { tasks } from "../tasks/index.js";
import { failureOf, warningsOf } from "../warnings.js";
import { chartsOf } from "./charts.js";
import type { Figure } from "./figures.js";
import { scanFigures } from "./scan.js";

/** The points of a larger scan have a row each, and no figures of their own. */
const MAX_DETAILED_POINTS = 40;

const STYLE = `
body { font: 16px/1.5 system-ui, sans-serif; color: #1d2733; background: #fff; max-width: 1120px; margin: 0 auto; padding: 32px 20px 64px; }
h1 { font-size: 30px; line-height: 1.2; margin: 0 0 6px; overflow-wrap: anywhere; }
h2 { font-size: 20px; margin: 40px 0 16px; padding-bottom: 6px; border-bottom: 1px solid #dde3ea; break-after: avoid; }
.lead, figcaption, dt, footer, th { color: #566270; }
.lead { margin: 0 0 20px; }
.alarm { background: #fdeceb; border-left: 5px solid #b3261e; color: #7a1712; padding: 12px 16px; margin: 16px 0; }
dl { display: flex; flex-wrap: wrap; gap: 12px; margin: 20px 0; }
dl div { background: #f3f6f9; border-radius: 8px; padding: 10px 16px; }
dt { font-size: 13px; }
dd { margin: 0; font-size: min(19px, 4.6vw); font-weight: 600; font-variant-numeric: tabular-nums; }
.figures { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 440px), 1fr)); gap: 32px 40px; align-items: end; }
figure { margin: 0; break-inside: avoid; }
figure svg { max-width: 100%; height: auto; }
figure figure > div { margin: 0 0 0 76px; font-size: 13px; min-height: 22px; }
figcaption { font-size: 14px; margin-top: 6px; min-height: 3em; }
.table { overflow-x: auto; }
table { border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums; white-space: nowrap; }
th, td { padding: 5px 14px; text-align: right; border-bottom: 1px solid #e7ebf0; }
tr.failed { background: #fdeceb; color: #7a1712; }
details { margin: 8px 0; }
summary { cursor: pointer; }
pre { background: #f3f6f9; border-radius: 8px; padding: 16px; overflow-x: auto; font-size: 13px; }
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

function section(heading: string, figures: readonly Figure[]): Content {
  const drawn = figures.flatMap((figure) => {
    const charts = new Markup(chartsOf(figure).join(""));
    return charts.text
      ? html`<figure>${charts}<figcaption>${figure.caption}</figcaption></figure>\n`
      : [];
  });
  return drawn.length > 0 ? html`<h2>${heading}</h2>\n<div class="figures">${drawn}</div>\n` : "";
}

/** Convergence comes last. Heat maps take much of a page's size, so a scan goes without them. */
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

function table({ scanned, points }: Results): Content {
  const hasLevels = points.some(({ excited }) => excited.length > 0);
  const titles = [
    ...scanned,
    ...(hasLevels ? ["level"] : []),
    "energy",
    "without truncation",
    "bond dimension",
    "discarded",
    "converged",
  ];
  const rows = points.flatMap((point) =>
    levelsOf(point).map(({ energy, extrapolation, maxDim, discardedWeight, converged }, level) => {
      const values = [
        ...scanned.map((name) => point.parameters[name] as number),
        ...(hasLevels ? [level] : []),
        formatEnergy(energy),
        extrapolation ? formatExtrapolation(extrapolation) : "",
        maxDim,
        formatSmall(discardedWeight),
        converged ? "yes" : "NO",
      ];
      return html`<tr class="${converged ? "" : "failed"}">${values.map((value) => html`<td>${value}</td>`)}</tr>\n`;
    }),
  );
  return html`<h2>Energies</h2>\n<div class="table"><table><tr>${titles.map((title) => html`<th>${title}</th>`)}</tr>\n${rows}</table></div>\n`;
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
  const details = (point: PointResult): Markup =>
    html`<details><summary>${pointName(point.parameters, scanned)}</summary>${cards(point)}${sections(point, false)}</details>\n`;
  return [
    section("Scan", scanFigures(results)),
    table(results),
    points.length > MAX_DETAILED_POINTS ? "" : html`<h2>Each point</h2>\n${points.map(details)}`,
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
<pre>${model}</pre>
<footer>${software && `${software}. `}Seed ${seeds}. Computed in ${seconds.toFixed(1)} seconds.</footer>
</html>
`.text;
}
