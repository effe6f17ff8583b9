import { statementLabel } from '../labels.js';
import type { Statement } from '../sign/statements.js';
import { chainTo, type Place } from './walk.js';

export type Rule = 1 | 2 | 3 | 4 | 5;

export interface Violation {
  rule: Rule;
  message: string;
  /** The shortest way from the checked net to the cause. */
  chain: string[];
}

/** Where a check sends what it finds. Each message reads on from the name of the statement. */
export interface Findings {
  /** Breaks rule 1, or rule 2 on the way through validation data. */
  foreign(message: string): void;
  /** Breaks rule 3. */
  excluded(message: string): void;
  /** Breaks rule 4. */
  unattributed(message: string): void;
  /** Breaks rule 5. */
  incomplete(message: string): void;
  /** Rests on somebody's word: a note, or a violation where the policy demands measured evidence. */
  unproven(message: string): void;
  /** Worth a reader's attention, and never a violation. */
  note(message: string): void;
}

/** More say nothing new, and each carries a chain that may be thousands long. */
const MAX_VIOLATIONS_PER_RULE = 50;

/** Collects the findings of all checks, each once. */
export class Verdict {
  readonly notes = new Set<string>();
  restsOnDeclared = false;
  readonly #byRule = new Map<Rule, Map<string, Violation>>();

  constructor(private readonly requireMeasured: boolean) {}

  get violations(): Violation[] {
    return [...this.#byRule.values()].flatMap((found) => [...found.values()]).sort((a, b) => a.rule - b.rule);
  }

  reject(rule: Rule, message: string, place: Place): void {
    const found = this.#byRule.get(rule) ?? new Map<string, Violation>();
    if (found.has(message) || found.size === MAX_VIOLATIONS_PER_RULE) return;
    this.#byRule.set(rule, found.set(message, { rule, message, chain: chainTo(place) }));
  }

  about(statement: Statement, place: Place): Findings {
    const say = (message: string): string => `${statementLabel(statement)} ${message}`;
    const breaks = (rule: Rule) => (message: string) => this.reject(rule, say(message), place);
    const foreign = breaks(place.use === 'training' ? 1 : 2);
    const note = (message: string): void => void this.notes.add(say(message));
    const unproven = (message: string): void => {
      this.restsOnDeclared = true;
      if (this.requireMeasured) foreign(`${message}; the policy demands measured evidence`);
      else note(message);
    };
    return { foreign, excluded: breaks(3), unattributed: breaks(4), incomplete: breaks(5), unproven, note };
  }
}
