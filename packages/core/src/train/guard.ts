// The CPU stands guard over a device: it repeats some of the device's steps, and must get the same bytes.
import { IgnError } from '@ign-train/base';
import { bytesOf } from './checkpoint.js';
import type { Model, ModelState, StepSettings } from './family.js';

export interface TakenStep {
  before: ModelState;
  samples: Uint32Array;
  settings: StepSettings;
  loss: number;
  after: ModelState;
}

async function differenceOn(cpu: Model, { samples, settings, loss, after }: TakenStep): Promise<string | undefined> {
  if ((await cpu.step(samples, settings)) !== loss) return 'loss';
  const { tensors } = cpu.save();
  const differs = (name: string): boolean =>
    !tensors[name] ||
    !after.tensors[name] ||
    Buffer.compare(bytesOf(tensors[name]), bytesOf(after.tensors[name])) !== 0;
  const name = Object.keys({ ...tensors, ...after.tensors }).find(differs);
  return name && `tensor ${name}`;
}

export async function repeatOnCpu(
  step: TakenStep,
  deviceName: string,
  createOnCpu: (state: ModelState) => Model,
): Promise<void> {
  const difference = await differenceOn(createOnCpu(step.before), step);
  if (!difference) return;
  const cause = `${deviceName} and the CPU differ in the ${difference} after step ${step.settings.step}`;
  const advice = 'nothing since the last checkpoint was saved or signed; resume on another card, or with --device cpu';
  throw new IgnError('DEVICE_DIFFERS', `${cause}; ${advice}`, { kind: 'failure' });
}
