import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { repository, scratch, systemProgram } from 'test-support';
import { expect, test } from 'vitest';

test('the pool runs each job once, and wakes every thread, on more threads than cores', (context) => {
  const program = join(scratch(), 'stress');
  const sources = ['test/pool-stress.cc', 'native/pool.cc', 'native/phase_times.cc'];
  const flags = ['-std=c++17', '-pthread', ...(process.env.CXXFLAGS?.split(' ').filter(Boolean) ?? [])];
  execFileSync(systemProgram(context, 'c++'), [...flags, ...sources, '-o', program], {
    cwd: join(repository, 'packages/kernels'),
  });
  for (const threads of ['1', '2', '5', '33']) {
    expect(execFileSync(program, [threads], { encoding: 'utf8', timeout: 120_000 })).toBe(
      '0 faults; the first job ran 7800 times\n',
    );
  }
});
