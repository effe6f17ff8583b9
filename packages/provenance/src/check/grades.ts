// How far each fact in a statement was confirmed, and who did which part of the work.
import type { Manifest } from '../sign/manifest.js';
import type { Attribution, Evidence, Grades, Source, Statement } from '../sign/statements.js';

const weakest = (...grades: (Evidence | undefined)[]): Evidence =>
  grades.includes('declared') ? 'declared' : 'measured';

export const hasLimit = ({ depth, nodes, softNodes }: Source): boolean => (depth ?? nodes ?? softNodes) !== undefined;

/** The grade of each fact that a source states. None is higher than the source's own. */
export function gradesOf(source: Source): Grades {
  const { evidence, grades = {}, engine, teacher, scoreUnit } = source;
  const teacherEvidence = teacher?.evidence === 'declared' ? 'declared' : undefined;
  return {
    ...(engine && { engine: weakest(evidence, grades.engine) }),
    ...(teacher && { net: weakest(evidence, grades.net, teacherEvidence) }),
    ...(hasLimit(source) && { limit: weakest(evidence, grades.limit) }),
    ...(scoreUnit !== undefined && { scoreUnit: weakest(evidence, grades.scoreUnit) }),
  };
}

/** One word for a source. The score unit does not count: it says how to read the data, not where it came from. */
export function overallGrade(source: Source): Evidence {
  const { engine, net, limit } = source.grades ? gradesOf(source) : ({} as Grades);
  return weakest(source.evidence, engine, net, limit);
}

/** A part of a step that one signer ran on one kind of hardware, counted in positions. */
export interface Stretch extends Attribution {
  from: number;
  to: number;
}

type Step = Statement<'net' | 'data-set'>;

const isStep = (statement?: Statement): statement is Step =>
  statement?.kind === 'net' || statement?.kind === 'data-set';

/** The statements of a step's stretches, the latest first. */
export function stretchStatements(manifest: Manifest, last: Statement): Step[] {
  const steps: Step[] = [];
  let step: Statement | undefined = last;
  for (; isStep(step); step = manifest.statements.get(step.predicate.resumed?.statement ?? '')) steps.push(step);
  return steps;
}

/** Who made a data set or trained a net, the earliest first. */
export function stretchesOf(manifest: Manifest, statement = manifest.head): Stretch[] {
  const endOf = (step: Step): number =>
    step.kind === 'net' ? (step.predicate.positionsSeen ?? 0) : step.predicate.positions;
  const steps = stretchStatements(manifest, statement).reverse();
  return steps.map((step, number) => {
    const { signer, hardware } = step.predicate;
    return { signer, hardware, from: number > 0 ? endOf(steps[number - 1]) : 0, to: endOf(step) };
  });
}
