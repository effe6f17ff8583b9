import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { cli, repository, scratch } from 'test-support';
import { expect, test } from 'vitest';

const read = (path: string) => readFileSync(join(repository, path), 'utf8');
const readme = read('README.md');

test("the README's commands run, at a small size", async () => {
  const cwd = scratch();
  let stdout = '';
  // No shell expands their patterns, as on Windows.
  for (const line of readme.match(/(?<=^npx ign-train )[^#\n]*/gm)!) {
    const small = line.replace(/--positions \w+/, '--positions 2k').replace(/--(depth|games) \d+/g, '--$1 2');
    const result = await cli(small.trim().split(' '), { cwd });
    expect(result.status, `${line}\n${result.stderr}`).toBe(0);
    stdout += result.stdout;
  }
  expect(stdout).toMatch(/Elo [^]*accepted: gen-0-/);
});

test('the README lists every page, and every link between the pages leads somewhere', () => {
  const inFolder = (folder: string) => readdirSync(join(repository, folder)).map((name) => `${folder}/${name}`);
  const pages = inFolder('docs').filter((page) => page.endsWith('.md'));
  expect(pages.filter((page) => !readme.includes(`(${page})`))).toEqual([]);

  const anchorsOf = (page: string) =>
    [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const others = [
    'README.md',
    'CONTRIBUTING.md',
    'examples/README.md',
    ...inFolder('packages').map((name) => `${name}/README.md`),
  ];
  const broken = [...pages, ...others].flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return existsSync(join(repository, target)) && (!anchor || anchorsOf(target).includes(anchor))
        ? []
        : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});
