import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { repository } from 'test-support';
import { expect, test } from 'vitest';

const read = (path: string) => readFileSync(join(repository, path), 'utf8');
const readme = read('README.md');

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
