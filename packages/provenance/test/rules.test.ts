import { describe, expect, test } from 'vitest';
import { loadPolicy, readArtifact, signLineage, writeConversionManifest, type Source } from '../src/index.js';
import { source, workshop } from './workshop.js';

const digest = (start: string) => start.padEnd(64, '0');
const given = (start: string) => ({ teacher: { sha256: digest(start), evidence: 'file' as const } });

/** The rules that a net breaks when it is trained on one source. */
async function rulesFor(from: Source, policy = 'extends: ign') {
  const w = await workshop();
  await w.net('net', { training: [await w.data('d', { sources: [from] })] });
  return w.rules('net', { policy: w.file('policy.yaml', policy) });
}

describe('the ign policy', () => {
  test.for<[string, number[]]>([
    ['Igel 2.6.0 64 BMI2', []],
    ['igel  v2.6', []],
    ['Igel-3.4.0 64 SSE4.1', []],
    ['Igel 2.10.0', []],
    ['Igel 2.5.0', [1]],
    ['Igel 2.7.0 64 POPCNT', [1, 3]],
    ['Igel 2.8', [1, 3]],
    ['Igel 3.5.0', [1]],
    ['Igel 3.6.20 64 BMI2 AVX2 VNNI256', [1]],
    ['Igel HCE 3.6.0 64 BMI2 AVX2', []],
    ['Igel HCE 2.7.0', [3]],
  ])('%s breaks the rules %j', async ([name, rules]) => {
    expect(await rulesFor(source(name))).toEqual(rules);
  });

  test.for([
    'NotIgel 3.0.0',
    'Igel Killer 3.0.0',
    'Igelkott 3.0.0',
    'Igel',
    'Igel 64 BMI2',
    'Igel 2.9-dev-3',
    'Igel 2.6.0 dev',
    'Igel 2.6.0, 2.7.0',
    'Igel 2.6.0 (2.7.0)',
    'Igel 2.6.0 + Stockfish',
    'Stockfish 15.1',
  ])('%s is not a release of Igel', async (name) => {
    expect(await rulesFor(source(name, { evaluation: 'hce' }))).toEqual([1]);
  });

  test.for<[string, Source, number[]]>([
    ['a known net in EvalFile', source('Igel 2.9.0', given('9b1937cc')), []],
    ['a foreign net in EvalFile', source('Igel 2.9.0', given('12345678')), [1]],
    [
      'a foreign net under a known name',
      source('Igel 2.9.0', { teacher: { ...given('1').teacher, name: 'ign-0-9b1937cc' } }),
      [1],
    ],
    [
      'EvalFile set to an unknown file',
      source('', { engine: { name: 'Igel 2.9.0', options: { EvalFile: 'x' } } }),
      [1],
    ],
    ['a late Igel built with a known net', source('Igel 3.5.0', given('debc71a4')), []],
    ['a late Igel passed off as handcrafted', source('Igel 3.5.0', { evaluation: 'hce' }), [1]],
    ['2.7.0 with a known net', source('Igel 2.7.0', given('9b1937cc')), [3]],
    ['a net in the release that has none', source('Igel 2.6.0', { evaluation: 'nnue' }), [1]],
    ['no depth', source('Igel 2.6.0', { depth: undefined }), [5]],
    ['no engine', source('', { engine: undefined, evaluation: 'hce' }), [1]],
    ['human games', source('', { engine: undefined, origin: 'WTHOR', depth: undefined }), [1]],
    ['scores for positions from nowhere', source('Igel 2.6.0', { supplies: 'scores' }), [1]],
  ])('%s', async ([, from, rules]) => {
    expect(await rulesFor(from)).toEqual(rules);
  });

  // From the makefile and the release notes at each commit of Igel that raised its version.
  test.for([
    ['2.9.0', 'ign-0-9b1937cc'],
    ['3.0.0', 'ign-1-139b702b or ign-0-9b1937cc'],
    ['3.0.4', 'ign-1-139b702b'],
    ['3.0.10', 'ign-1-d593efbd'],
    ['3.1.0', 'ign-1-3e998e78 or ign-1-d593efbd'],
    ['3.1.1', 'ign-1-3e998e78'],
    ['3.1.9', 'ign-1-3e998e78'],
    ['3.2.3', 'ign-1-9a48854b'],
    ['3.3.0', 'ign-2-51ba2968'],
    ['3.4.0', 'ign-3-debc71a4'],
  ])('Igel %s is presumed to hold %s', async ([version, net]) => {
    const w = await workshop();
    await w.data('d', { sources: [source(`Igel ${version} 64 POPCNT AVX2`)] });
    expect((await w.check('d')).nets[0].notes).toEqual([expect.stringMatching(`release's, ${net}$`)]);
  });

  test('accepts a declared source and an unidentified net, and says so', async () => {
    const w = await workshop();
    await w.net('net', {
      training: [await w.data('d', { sources: [source('Igel 3.0.0', { evidence: 'declared' })] })],
    });
    const { accepted, nets } = await w.check('net');
    expect(accepted).toBe(true);
    expect(nets[0].notes).toEqual([
      expect.stringContaining('declared, not measured'),
      expect.stringContaining('not identified'),
    ]);
    expect(nets[0].sources).toEqual([{ use: 'training', name: 'Igel 3.0.0', evidence: 'declared', positions: 1000 }]);
  });

  test('a source in validation only breaks rule 2, and is named', async () => {
    const w = await workshop();
    await w.net('net', {
      validation: [await w.data('held', { sources: [source('Stockfish 15', { evaluation: 'hce' })] })],
    });
    expect((await w.check('net')).violations).toMatchObject([
      { rule: 2, message: expect.stringContaining('data set held') },
    ]);
  });

  test('incomplete details break rule 5', async () => {
    const w = await workshop();
    await w.net('net', { parameters: {}, architecture: undefined });
    expect((await w.check('net')).violations).toMatchObject([
      { rule: 5, message: expect.stringContaining('architecture, training parameters') },
    ]);
  });
});

describe('ancestry', () => {
  test('a banned source two generations back rejects, with its chain', async () => {
    const w = await workshop();
    const banned = await w.data('old', { sources: [source('Igel 2.8.0')] });
    const first = await w.net('first', {
      training: [await w.data('mix', { parents: [await w.data('good'), banned] })],
    });
    const second = await w.net('second', { training: [await w.taughtBy('taught', first)] });
    await w.net('third', { startingWeights: second });
    const { chain } = (await w.check('third')).violations.find(({ rule }) => rule === 3)!;
    expect(chain.map((step) => step.replace(/-\w{8}$| \(\w{8}\)$/, ''))).toEqual([
      'net ign-0',
      'starting weights ign-0',
      'training data taught',
      'teacher net ign-0',
      'training data mix',
      'parent data old',
      'source Igel 2.8.0',
    ]);
  });

  test('a compliant teacher is accepted, and the manifest grows linearly', async () => {
    const w = await workshop();
    let net = await w.net('net0');
    for (let i = 1; i <= 12; i++) {
      const data = await w.taughtBy(`data${i}`, net);
      net = await w.net(`net${i}`, { training: [data], validation: [data], startingWeights: net });
    }
    expect(net.statements.size).toBe(26);
    expect(await w.rules('net12')).toEqual([]);
  });

  test('rescoring does not wash out the source of the positions', async () => {
    const w = await workshop();
    const parents = [await w.data('foreign', { sources: [source('Stockfish 15', { evaluation: 'hce' })] })];
    await w.data('rescored', { parents, sources: [source('Igel 2.6.0', { supplies: 'scores' })] });
    expect(await w.rules('rescored')).toEqual([1]);
  });

  test('files without a manifest and unexplained positions are missing evidence', async () => {
    const w = await workshop();
    const bare = await readArtifact(w.file('bare'));
    await w.net('a', { training: [bare] });
    await w.net('b', { startingWeights: bare });
    await writeConversionManifest(w.file('c'), { from: bare }, w.author);
    await w.data('d', { positions: 1001 });
    await w.net('e', { training: [] });
    await w.net('f', { startingWeights: { sha256: digest('9b1937cc') } });
    expect(await Promise.all([...'abcdef'].map((name) => w.rules(name)))).toEqual([[1, 4], [1], [1], [1], [1], []]);
  });

  test('an exported checkpoint keeps its lineage', async () => {
    const w = await workshop();
    const from = await w.net('run.ckpt', { training: [await w.data('d', { sources: [source('Igel 2.7.0')] })] });
    expect((await writeConversionManifest(w.file('net'), { from }, w.author)).name).toMatch(/^ign-0-\w{8}$/);
    expect(await w.rules('net')).toEqual([1, 3]);
  });
});

describe('signers and hardware', () => {
  test('an unknown or revoked signer anywhere breaks rule 4', async () => {
    const w = await workshop();
    await w.net('net', { training: [await w.data('theirs', {}, w.stranger)] });
    expect((await w.check('net')).violations).toMatchObject([
      { rule: 4, message: expect.stringMatching(/theirs.*not trusted/) },
    ]);
    const trusting = 'extends: ign\ntrustedKeys: [stranger.pub]\n';
    expect(await w.rules('net', { policy: w.file('p.yaml', trusting) })).toEqual([]);
    expect(await w.rules('net', { policy: w.file('p.yaml', `${trusting}revokedKeys: [author.pub]`) })).toEqual([4]);
  });

  test('sign endorses unsigned work, adds the hardware later, and descendants inherit that', async () => {
    const w = await workshop();
    await w.net('net', {}, {});
    expect(await w.rules('net')).toEqual([4]);
    expect((await signLineage(w.at('net'), { key: w.author.key })).withoutHardware).toHaveLength(2);
    expect((await w.check('net')).violations[0].message).toContain('no claim about its hardware');
    expect((await signLineage(w.at('net'), w.author)).endorsed).toHaveLength(2);
    expect((await signLineage(w.at('net'), w.author)).endorsed).toEqual([]);
    await w.net('child', { startingWeights: await readArtifact(w.at('net')) });
    expect([await w.rules('net'), await w.rules('child')]).toEqual([[], []]);
  });

  test("sign takes over neither another's work nor a hardware claim", async () => {
    const w = await workshop();
    await w.net('mixed', { training: [await w.data('theirs', {}, w.stranger)] }, {});
    await w.net('borrowed', {}, { hardware: 'other' });
    await w.net('foreign', {}, w.stranger);
    expect((await signLineage(w.at('mixed'), w.author)).skipped).toEqual([expect.stringContaining('theirs')]);
    await signLineage(w.at('borrowed'), w.author);
    await expect(signLineage(w.at('foreign'), w.author)).rejects.toMatchObject({ code: 'SIGNED_BY_OTHER' });
    expect([await w.rules('mixed'), await w.rules('borrowed')]).toEqual([[4], [4]]);
  });
});

describe('policy files', () => {
  const measured = 'extends: ign\nrequireMeasured: true\n';
  const binary = (name: string, more: Partial<Source> = {}) =>
    source('', { engine: { name, sha256: digest('b') }, ...more });
  const knowing = (facts: string) => `knownBinaries: [{ sha256: ${digest('b')}, ${facts} }]\n`;

  test.for<[string, Source, string, number[]]>([
    ['measured: a handcrafted release', source('Igel 2.6.0'), measured, []],
    ['measured: a declared source', source('Igel 2.6.0', { evidence: 'declared' }), measured, [1]],
    ['measured: an unidentified net', source('Igel 3.0.0'), measured, [1]],
    ['measured: eight digits', source('Igel 2.9.0', given('9b1937cc')), measured, [1]],
    [
      'measured: a whole digest',
      source('Igel 2.9.0', given('9b1937cc')),
      `${measured}knownNets: [${digest('9b1937cc')}]`,
      [],
    ],
    ['measured: a known binary', binary('Igel 3.0.0'), measured + knowing('net: ign-0-9b1937cc'), []],
    ['a development build', binary('Igel 2.9-dev-3', given('9b1937cc')), `extends: ign\n${knowing('')}`, []],
    ['a renamed binary', binary('Igel 2.6.0'), `extends: ign\n${knowing('engine: Igel 2.7.0')}`, [1, 3]],
    [
      'a declared net against a known binary',
      binary('Igel 3.0.0', { teacher: { name: 'ign-0-9b1937cc', evidence: 'declared' } }),
      `extends: ign\n${knowing('net: foreign')}`,
      [1],
    ],
    ['an unknown binary', binary('Igel 2.6.0'), 'extends: ign\nrequireKnownBinary: true', [1]],
    [
      'a forbidden option',
      source('', { engine: { name: 'Igel 2.6.0', options: { syzygypath: 'tb' } } }),
      'extends: ign\nforbiddenOptions: [SyzygyPath]',
      [1],
    ],
    ['exclusions survive extending', source('Igel 2.7.0'), 'extends: ign\nengines: [{ name: Igel }]', [1, 3]],
    ['human games', source('', { engine: undefined, origin: 'WTHOR' }), 'origins: [WTHOR]', []],
    [
      'one-number versions',
      source('Stockfish 16', { evaluation: 'hce' }),
      'engines: [{ name: Stockfish, versions: ">15.1" }]',
      [],
    ],
    ['own data', source('My Engine dev-2024', { evaluation: 'nnue' }), 'extends: own-data:My Engine', []],
    ['own data, foreign net', source('My Engine 1', given('9b1937cc')), 'extends: own-data:My Engine', [1]],
    ['own data, evaluation unknown', source('My Engine 1'), 'extends: own-data:My Engine', []],
    ['own data, build details', source('My Engine 14.0 (NNUE, AVX2)'), 'extends: own-data:My Engine', []],
    ['not own data', source('Igel 2.6.0'), 'extends: own-data:My Engine', [1]],
  ])('%s', async ([, from, policy, rules]) => {
    expect(await rulesFor(from, policy)).toEqual(rules);
  });

  test.for([
    ['extends: ign\nrequireMesured: true', 'did you mean "requireMeasured"'],
    ['engines: [{ name: Igel, excludes: ["2.7.0"] }]', 'did you mean "exclude"'],
    ['engines: [{ name: Igel, versions: "^2.6" }]', 'must look like'],
    ['engines: [{ name: Igel, exclude: [2.10] }]', 'put it in quotes'],
    ['extends: ing', 'did you mean "ign"'],
    ['extends: own-data', 'needs the name of an engine'],
    ['name: empty', 'allows no data'],
    ['extends: ign\nrevokedKeys: [lost.pub]', 'lost.pub: no such file'],
  ])('%j is an error', async ([policy, message]) => {
    await expect(loadPolicy((await workshop()).file('p.yaml', policy))).rejects.toThrow(message);
  });
});
