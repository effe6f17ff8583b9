import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cli, cliJson, repository } from 'test-support';
import { expect, test } from 'vitest';
import { source, workshop } from '../../provenance/test/workshop.js';

test('keygen, sign, check, lineage and table', async () => {
  const w = await workshop();
  const options = { cwd: w.folder, env: { IGN_TRAIN_PASSPHRASE: 'secret' } };
  const status = async (...args: string[]) => (await cli(args, options)).status;
  await w.net('net', {}, {});
  expect(await status('keygen', '--out', 'me')).toBe(0);
  expect(await status('keygen', '--out', 'me')).toBe(2);

  const unsigned = await cli(['check', 'net', '--policy', 'ign', '--trust', 'me.pub', '--json'], options);
  expect(unsigned.status).toBe(1);
  expect(JSON.parse(unsigned.stdout)).toMatchObject({ accepted: false, violations: [{ rule: 4 }, { rule: 4 }] });
  expect((await cliJson(['sign', 'net', '--key', 'me.key', '--hardware', 'rented'], options)).endorsed).toHaveLength(2);
  expect(await status('check', 'net', '--policy', 'own-data:Igel', '--trust', 'me.pub')).toBe(0);
  expect((await cliJson(['lineage', 'net'], options)).nodes).toHaveLength(2);

  w.file('README.md', '# Engine\n');
  expect(await status('table', 'net', '--check')).toBe(1);
  expect(await status('table', 'net', '--readme', 'README.md')).toBe(0);
  expect(await status('table', 'net', '--check')).toBe(0);
});

test('attest signs what another trainer wrote, and check finds it in an engine', async () => {
  const w = await workshop();
  await w.data('data');
  w.file('config.toml', 'lr = 0.001\n');
  const flags = [
    '--data',
    'data',
    '--config',
    'config.toml',
    '--out',
    'net.bin',
    '--key',
    'author.key',
    '--hardware',
    'own',
  ];
  const attest = (script: string) =>
    cli(['attest', ...flags, '--json', '--', process.execPath, '-e', script, '--', '--json'], { cwd: w.folder });
  const train = "console.log('epoch 1'); fs.writeFileSync('net.bin', 'weights');";

  w.file('net.bin', 'somebody else’s net');
  expect((await attest('')).stderr).toContain('did not write net.bin');
  expect((await attest(`${train} process.exit(7)`)).status).toBe(3);
  expect((await attest(`${train} fs.appendFileSync('config.toml', '#')`)).stderr).toContain(
    'changed while the trainer ran',
  );
  expect(existsSync(w.at('net.bin.sigstore.json'))).toBe(false);
  expect(JSON.parse((await attest(train)).stdout)).toMatchObject({ net: 'net.bin', training: 'declared' });

  const report = await w.check('net.bin', { engine: w.file('engine', 'code weights code') });
  expect(report.nets[0]).toMatchObject({ accepted: true, notes: [expect.stringContaining('declared, not measured')] });
  expect(await w.rules('net.bin', { engine: w.file('engine', 'code weighty code') })).toEqual([4]);
  w.file('data/0.arrow', 'DATA');
  expect((await attest(train)).stderr).toContain('shard 0.arrow differs');
});

test('the action checks every match, annotates, summarises, and fails when nothing matches', async () => {
  const w = await workshop();
  await w.net('good.nnue');
  await w.net('bad.nnue', {
    training: [await w.data('d', { sources: [source('X\n::warning::<b>', { evaluation: 'hce' })] })],
  });
  const action = (nets: string) =>
    spawnSync(process.execPath, [join(repository, 'scripts/action.mjs')], {
      cwd: w.folder,
      encoding: 'utf8',
      env: { ...process.env, INPUT_NETS: nets, INPUT_TRUST: 'author.pub\r\n', GITHUB_STEP_SUMMARY: w.at('summary.md') },
    });
  expect(action('good*').status).toBe(0);
  const { status, stdout, stderr } = action('**/*.nnue');
  expect(status).toBe(1);
  expect((stdout + stderr).match(/^\s*::.*?::/gm)).toEqual(['::error file=bad.nnue,title=rule 1 (training data)::']);
  expect(readFileSync(w.at('summary.md'), 'utf8')).toMatch(/\(bad.nnue\) \| rejected \| 1 \|[^]*\\<b\\>/);
  expect(action('good.nnue\nnets/*.nnue')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no file matches nets/*.nnue'),
  });
});

test('the action takes its rules from the base branch, and checks the data and the table', async () => {
  const w = await workshop();
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@localhost', ...args], {
      cwd: w.folder,
      stdio: 'pipe',
    });
  mkdirSync(w.at('rules'));
  w.file('rules/policy.yaml', 'extends: ign\ntrustedKeys: [../author.pub]');
  git('init', '-b', 'main');
  git('add', 'rules', 'author.pub');
  git('commit', '-m', 'Rules');
  git('remote', 'add', 'origin', '.');
  git('checkout', '-b', 'change');
  await w.net('good.nnue');
  await w.net('bad.nnue', { training: [await w.data('d', { sources: [source('Komodo 14', { evaluation: 'hce' })] })] });
  w.file('rules/policy.yaml', 'extends: own-data:Komodo\ntrustedKeys: [../author.pub]');
  git('commit', '-am', 'Allow it');

  const action = (inputs: Record<string, string>) => {
    const given = Object.entries({ POLICY: 'rules/policy.yaml', POLICY_REF: 'main', ...inputs });
    const env = {
      ...process.env,
      GITHUB_STEP_SUMMARY: '',
      ...Object.fromEntries(given.map(([name, value]) => [`INPUT_${name}`, value])),
    };
    const { status, stderr } = spawnSync(process.execPath, [join(repository, 'scripts/action.mjs')], {
      cwd: w.folder,
      encoding: 'utf8',
      env,
    });
    return `${status} ${stderr}`;
  };
  expect(action({ NETS: 'bad.nnue', POLICY_REF: '' })).toMatch(/^0/);
  expect(action({ NETS: 'bad.nnue' })).toMatch(/^1 .*allows only Igel/);
  expect(action({ NETS: 'good.nnue', TRUST: 'stranger.pub' })).toMatch(/^2 .*stranger.pub is not in main/);
  expect(action({ NETS: 'good.nnue', DATA: 'd' })).toMatch(/^1 .*is not in d/);
  expect(action({ NETS: 'good.nnue', DATA: '.', TABLE: w.file('README.md') })).toMatch(/^1 .*is stale/);
  expect(String(git('status', '--short', '--untracked-files=no'))).toBe('');
});
