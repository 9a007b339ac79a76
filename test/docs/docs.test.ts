import { existsSync, readFileSync, readdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import ts from "typescript";
import { describe, expect, it } from "vitest";
import { runCli } from "../support/command.js";

const PAGES = ["README.md", ...readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? [`docs/${name}`] : []))];
const CODE_BLOCK = /^ *```(\w*)\n(.*?)^ *```/gms;
/** A command at the start of a line, optionally after a shell prompt or the `run:` key of a workflow step. */
const CLI_INVOCATION = /^ *(?:\$ |(?:- )?run: )?(?:npx )?tes5 (\w+)([^#|>\n]*)/gm;

const readPage = (page) => readFileSync(page, "utf8");

/** Returns the fenced code blocks of `markdown`. `language` is "" for a fence without a tag. */
const parseCodeBlocks = (markdown) =>
  Array.from(markdown.matchAll(CODE_BLOCK), ({ 1: language, 2: code, index }) => ({
    language,
    code,
    lineNumber: markdown.slice(0, index).split("\n").length,
  }));

const findInvocations = (markdown) =>
  parseCodeBlocks(markdown).flatMap(({ code }) =>
    Array.from(code.matchAll(CLI_INVOCATION), ([text, command, args]) => ({
      text,
      command,
      options: args.match(/--[\w-]+/g) ?? [],
    })),
  );

const listAnchors = (page) =>
  Array.from(readPage(page).matchAll(/^#+ (.*)/gm), ([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

it("findInvocations() finds commands in tagged and untagged fences, and not between them", () => {
  const markdown = "```\n$ tes5 lint A.esp --all\n```\ntes5 is prose\n```yaml\n- run: npx tes5 seq A.esp\n```\n";
  expect(findInvocations(markdown)).toMatchObject([
    { command: "lint", options: ["--all"] },
    { command: "seq", options: [] },
  ]);
});

describe("the manual", () => {
  it("has TypeScript samples that type-check against the built package", () => {
    const getSamplePath = (page, lineNumber) =>
      resolve(`${page.replace(/\W/g, "-")}-${lineNumber}.ts`).replaceAll("\\", "/");
    const samples = new Map(
      PAGES.flatMap((page) =>
        parseCodeBlocks(readPage(page))
          .filter(({ language }) => language === "ts")
          .map(({ code, lineNumber }) => [getSamplePath(page, lineNumber), code]),
      ),
    );
    const options = {
      strict: true,
      noEmit: true,
      module: ts.ModuleKind.NodeNext,
      target: ts.ScriptTarget.ESNext,
      types: ["node"],
    };
    const host = ts.createCompilerHost(options);
    host.readFile = (path) => samples.get(path) ?? ts.sys.readFile(path);
    const diagnostics = ts.getPreEmitDiagnostics(ts.createProgram([...samples.keys()], options, host));
    expect(samples.size).toBeGreaterThan(10);
    expect(ts.formatDiagnostics(diagnostics, host)).toBe("");
  });

  it("shows only commands and options that exist", () => {
    const invocations = PAGES.map(readPage).flatMap(findInvocations);
    const helpByCommand = new Map();
    expect(invocations.length).toBeGreaterThan(10);
    for (const { text, command, options } of invocations) {
      const help = helpByCommand.getOrInsertComputed(command, () => runCli("help", command).stdout);
      expect(help, text).toContain(`Usage: tes5 ${command} `);
      for (const option of options) expect(help.match(/--[\w-]+/g), text).toContain(option);
    }
  });

  it.each(PAGES)("has no broken link in %s", (page) => {
    const links = Array.from(readPage(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g));
    const brokenLinks = links.filter(([, file, anchor]) => {
      const path = file ? join(dirname(page), file) : page;
      return !existsSync(path) || (anchor && !listAnchors(path).includes(anchor));
    });
    expect(brokenLinks.map(([link]) => link)).toEqual([]);
  });
});
