import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import { testsWebgpu } from "#support/chromium.ts";
import { sidebar } from "../../../docs/.vitepress/sidebar.ts";
import { packages, root } from "../../workspace.mjs";
import { built, overflowOf, visit } from "./built.ts";

const read = (...path) => readFileSync(join(...path), "utf8");
const pages = new Map(
  readdirSync(built, { recursive: true })
    .filter((path) => path.endsWith(".html"))
    .map((path) => [`/${path}`, parseHTML(read(built, path)).document]),
);
const manual = readdirSync(join(root, "docs")).filter(
  (name) => name.endsWith(".md") && name !== "index.md",
);

function leadsSomewhere(link, from) {
  const { host, pathname, hash } = new URL(link, `http://site${from}`);
  if (host !== "site") return true;
  const path = decodeURIComponent(pathname).replace(/\/$/, "/index.html");
  if (!hash) return existsSync(join(built, path));
  return Boolean(pages.get(path)?.getElementById(decodeURIComponent(hash.slice(1))));
}

test("every link, anchor and picture of the site exists", () => {
  const links = [...pages].flatMap(([path, page]) =>
    [...page.querySelectorAll("[href], [src]")].map((node) => [
      node.getAttribute("href") ?? node.getAttribute("src"),
      path,
    ]),
  );
  expect(links.length).toBeGreaterThan(1000);
  expect(links.filter(([link, from]) => !leadsSomewhere(link, from))).toEqual([]);
});

test.each([
  "README.md",
  "CONTRIBUTING.md",
  ...packages.map(({ folder }) => relative(root, join(folder, "README.md"))),
])("every link of %s exists", (file) => {
  const dead = [...read(root, file).matchAll(/\]\((?!https:)([^)#]*)(#[^)]*)?\)/g)].filter(
    ([, target, anchor]) => {
      const path = join(dirname(file), target);
      if (!anchor) return !existsSync(join(root, path));
      return !leadsSomewhere(path.replace(/^docs(.*)\.md$/, "$1.html") + anchor, "/");
    },
  );
  expect(dead.map(([link]) => link)).toEqual([]);
});

test("in the reference, no link to a class leads to the title of its page", () => {
  for (const [path, name] of [
    ["/api/unitensor/index.html", "UniTensor"],
    ["/api/unitensor/mps.html", "Mps"],
  ])
    expect(pages.get(path).querySelector(`#${name.toLowerCase()}`).closest("h1")).toBeNull();
  const titles = [...pages]
    .filter(([path]) => path.startsWith("/api/"))
    .map(([, page]) => page.querySelector("h1").id);
  expect(new Set(titles)).toEqual(new Set(["top-of-page"]));
});

test("the sidebar and the README name every page", () => {
  const listed = sidebar.flatMap(({ items }) => items.map(({ link }) => `${link.slice(1)}.md`));
  expect(manual.filter((name) => !listed.includes(name))).toEqual([]);
  expect(manual.filter((name) => !read(root, "README.md").includes(`(docs/${name})`))).toEqual([]);
});

test("the table of errors has every code", () => {
  const codes = readdirSync(join(root, "api"))
    .filter((name) => name.endsWith(".md"))
    .flatMap((name) => read(root, "api", name).match(/extends UnitensorError\w*<.*>/g) ?? [])
    .flatMap((line) => line.match(/(?<=")[A-Z_]+(?=")/g) ?? []);
  const documented = read(root, "docs/errors.md").match(/(?<=`)[A-Z_]+(?=`)/g);
  expect(new Set(documented)).toEqual(new Set(codes));
});

test.runIf(testsWebgpu)("a reader can search, and fits the manual on a phone", async () => {
  await using site = await visit("");
  const { page } = site;
  await page.getByRole("button", { name: "Search" }).click();
  for (const [words, target] of [
    ["playground", /#the-playground$/],
    ["U(1)", /symmetries/],
  ]) {
    await page.locator("#localsearch-input").fill(words);
    await expect
      .poll(() => page.locator(".results a").first().getAttribute("href"))
      .toMatch(target);
  }
  await page.locator("#localsearch-input").fill("jordan wigner");
  await page.locator('.results a[href*="models"]').first().waitFor();
  await page.locator(".results a").first().click();
  await page.locator(".vp-doc").getByText("Jordan").first().waitFor();
  await page.getByRole("link", { name: "Playground", exact: true }).first().click();
  await page.getByRole("button", { name: "Run" }).waitFor();

  await page.setViewportSize({ width: 360, height: 700 });
  for (const path of ["", "install.html", "performance.html"]) {
    await page.goto(site.url + path);
    expect(await overflowOf(page)).toBe(0);
  }
});
