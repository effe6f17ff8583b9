import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cli, repository, scratch } from 'test-support';
import { expect, test } from 'vitest';

const tutorial = readFileSync(join(repository, 'docs/first-net.md'), 'utf8');

const SMALL: [RegExp, string][] = [
  [/--positions \d\w*/, '--positions 2k'],
  [/--(depth|games) \d+/g, '--$1 2'],
  [/--nodes \d+/, '--nodes 50'],
  [/--sprt \S+/, '--games 2'],
  [/--batch \d+/, '--batch 64'],
  [/--device \S+/, '--device cpu'],
];

/** Runs a page's commands at a small size. No shell expands their patterns, as on Windows. */
async function follow(page: string, before?: (line: string, cwd: string) => unknown): Promise<string> {
  const cwd = scratch();
  const text = readFileSync(join(repository, page), 'utf8').replace(/ \\\n +/g, ' ');
  let output = '';
  for (const line of text.match(/(?<=^(npx )?ign-train )(?!is )[^#\n]*/gm)!) {
    await before?.(line, cwd);
    const small = SMALL.reduce((shrunk, [from, to]) => shrunk.replace(from, to), line);
    const words = small.match(/"[^"]*"|\S+/g)!.map((word) => word.replaceAll('"', ''));
    const result = await cli(words, { cwd });
    expect(result.status, `${line}\n${result.stderr}${result.stdout}`).toBe(0);
    output += result.stdout;
  }
  return output;
}

test("the README's commands run", async () => {
  expect(await follow('README.md')).toMatch(/Elo [^]*^verified/m);
});

test("the tutorial's commands run, and print the lines that it shows", async () => {
  const output = await follow('docs/first-net.md', (_, cwd) =>
    writeFileSync(join(cwd, 'positions.txt'), /```fen\n([^]*?)```/.exec(tutorial)![1]),
  );
  const shown = [...tutorial.matchAll(/```text\n([^]*?)```/g)].flatMap(
    ([, block]) => block.match(/^[A-Za-z]+\b/gm) ?? [],
  );
  expect(shown.length).toBeGreaterThan(10);
  for (const label of shown) expect(output).toMatch(new RegExp(`^${label}\\b`, 'm'));
});

test('the commands for a GPU, and for a net from another trainer, run', async () => {
  const output = await follow('docs/gpu.md', async (line, cwd) => {
    if (!line.startsWith('attest')) return;
    // A bare file of ours stands in for the other trainer's.
    await cli(['train', '--arch', 'chess768_128x2-1', '--data', 'train.data', '--out', 'elsewhere'], { cwd });
    const net = readdirSync(join(cwd, 'elsewhere')).find((name) => name.endsWith('.bin'))!;
    copyFileSync(join(cwd, 'elsewhere', net), join(cwd, 'quantised.bin'));
    writeFileSync(join(cwd, 'main.rs'), 'fn main() {}\n');
  });
  expect(output).toMatch(/accepted: [^]*Elo /);
});
