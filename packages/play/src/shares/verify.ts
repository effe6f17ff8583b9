export {
  auditStatement,
  replayableSource,
  usualMemoryLimit,
  type AuditedStatement,
  type AuditJob,
} from '../audit/audit.js';
export { originsOf } from '../audit/rescored.js';
export { isBuiltinName, WrongEngine } from '../audit/stated-engine.js';
