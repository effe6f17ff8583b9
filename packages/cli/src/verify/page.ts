// The verdict as one page that a tournament can publish. It runs no script, fetches nothing and names no path.
import type { Manifest } from '@ign-train/provenance';
import { oneLine, walk } from '@ign-train/provenance/internal';
import { html, Html, section, table, type Content } from '../report/html.js';
import { STYLE } from '../report/style.js';
import { bytesText, chanceText, choicesText, type VerifyResult } from './result.js';
import { filesOf } from './search.js';

const BANNERS: Record<VerifyResult['verdict'], { look: string; meaning: string }> = {
  verified: {
    look: 'accepted',
    meaning: 'From material that was itself tested, the verifier computed these very bytes.',
  },
  unproved: { look: 'finding', meaning: 'Nothing that was tested differs, but not everything was tested.' },
  'not verified': {
    look: 'rejected',
    meaning: "The policy is broken, something differs, or the author's material is broken.",
  },
};

const cell = (text: string): Html => html`<span style="overflow-wrap: anywhere">${oneLine(text)}</span>`;

function rows(title: string, headings: string[], lines: string[][], lead?: string): Content {
  const cells = lines.map((line) => line.map(cell));
  return section(title, cells, () => [lead && html`<p>${lead}</p>`, table(headings, cells, { folds: true })]);
}

function digestsOf(manifest: Manifest): string[][] {
  const statements = walk(manifest).filter(({ role }) => role !== 'earlier-stretch' && role !== 'worker');
  const lines = new Map(filesOf(manifest).map(({ name = '', sha256 }) => [sha256, ['file', name, sha256]]));
  for (const { kind, name, sha256, predicate } of statements.map(({ statement }) => statement)) {
    lines.set(sha256, [kind === 'data-set' ? 'data set' : 'net', name, sha256]);
    for (const { engine } of kind === 'data-set' ? predicate.sources : [])
      if (engine?.sha256) lines.set(engine.sha256, ["the author's engine", engine.name ?? '', engine.sha256]);
  }
  return [...lines.values()];
}

export function verdictPage(result: VerifyResult, manifest?: Manifest): string {
  const { verdict, tested, untested, freeChoices, detection, report, version, seed } = result;
  const [{ sha256 = 'unknown', signers, notes }] = report.nets;
  const title = oneLine(`${tested[0].subject}: ${verdict}`);
  const facts = [
    ['SHA-256', sha256],
    ['Policy', report.policy],
    ...signers.map(({ key, standing }) => ['Signer', `${key}, ${standing}`]),
    ['Verifier', `ign-train ${version}`],
    ['Seed', String(seed)],
  ];
  const passes = tested.map(({ passed, check, subject, detail }) => [
    passed ? 'passed' : 'FAILED',
    check,
    subject,
    detail,
  ]);
  const gaps = untested.map(({ why, check, subject, reason }) => [why, check, subject, reason]);
  const choices = (freeChoices?.largest ?? []).map(({ subject, what, bytes }) => [subject, what, bytesText(bytes)]);
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${new Html(`${STYLE}td:first-child { white-space: nowrap }`)}</style>
<h1>${title}</h1>
<div class="banner ${BANNERS[verdict].look}"><b>${verdict}</b>. ${BANNERS[verdict].meaning} ${detection && chanceText(detection)}</div>
${rows('What was verified', ['Fact', 'Value'], facts)}
${rows('Tested', ['Result', 'Check', 'Of', 'Detail'], passes)}
${rows('Not tested', ['Cause', 'Check', 'Of', 'Reason'], gaps)}
${rows('Free choices', ['Of', 'The largest', 'Compressed'], choices, freeChoices ? choicesText(freeChoices) : undefined)}
${section('Notes of the check', notes, () => html`<ul>${notes.map((note) => html`<li>${oneLine(note)}</li>`)}</ul>`)}
${rows('Lineage', ['Kind', 'Name', 'SHA-256'], manifest ? digestsOf(manifest) : [])}
</html>
`.markup;
}
