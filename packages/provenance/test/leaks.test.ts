import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { systemProgram } from 'test-support';
import { expect, onTestFinished, test, vi } from 'vitest';
import { attest, generateKeyFiles, generationTable, readManifest } from '../src/index.js';
import { withoutPaths } from '../src/sign/private-paths.js';
import { workshop } from './workshop.js';

test('git does not take a new private key, even in a repository that is made later', async (context) => {
  const program = systemProgram(context, 'git');
  const w = await workshop();
  w.file('.gitignore', `${readFileSync(w.at('.gitignore'), 'utf8')}build`);
  for (const name of ['my [new] key', 'keys/other']) await generateKeyFiles(w.at(name));
  const git = (...args: string[]) => execFileSync(program, args, { cwd: w.folder, encoding: 'utf8', stdio: 'pipe' });
  git('init');
  git('add', '.');
  expect(git('ls-files')).not.toContain('.key');
  expect(git('ls-files')).toContain('keys/other.pub');
  expect(git('check-ignore', 'build')).toBe('build\n');
});

test('attest keeps the net and the manifest that it replaces, and publishes no secret unless told to', async () => {
  const w = await workshop();
  const measured = await w.net('net.bin');
  vi.stubEnv('IGN_TRAIN_PASSPHRASE', 'open sesame');
  onTestFinished(() => void vi.unstubAllEnvs());
  const script = 'fs.writeFileSync(process.argv[1], `${process.env.IGN_TRAIN_PASSPHRASE} ${Math.random()}`)';
  const options = {
    command: [process.execPath, '-e', script, '--', w.at('net.bin'), '--token=hunter2'],
    data: [w.at('net.bin-data')],
    config: w.file('train.toml', 'wandb = "hunter3"\n'),
    out: w.at('net.bin'),
  };
  const published = async () =>
    JSON.stringify([(await readManifest(options.out)).head, await generationTable([options.out])]);
  await attest(options, w.author);
  expect((await readManifest(w.at('net.bin.bak'))).head.id).toBe(measured.head.id);
  expect(readFileSync(options.out, 'utf8')).toMatch(/^undefined /);
  expect(await published()).not.toMatch(/hunter|ign test-/);
  await attest({ ...options, disclose: true }, w.author);
  expect(await published()).toMatch(/hunter2.*hunter3/);
});

test.for([
  ['/home/al/tb:/mnt/tb6', '(path)'],
  ['C:\\Users\\Al Smith\\tb;D:/tb', '(path);(path)'],
  ['gensfen depth 8 book /home/al/my books/a.epd loop 5', 'gensfen depth 8 book (path) loop 5'],
  ['--out=~/data \\\\server\\share', '--out=(path) (path)'],
  ['book a.epd ratio 1/2 fen 8/8/8 / out/data', 'book a.epd ratio 1/2 fen 8/8/8 / out/data'],
])('%s is published as %s', ([text, shown]) => expect(withoutPaths(text)).toBe(shown));
