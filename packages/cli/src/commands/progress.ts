import { formatCount, type Progress } from '@ign-train/base/internal';

const BAR_WIDTH = 16;

export function formatDuration(seconds: number): string {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  return hours ? `${hours}h${minutes}m` : minutes ? `${minutes}m${rest}s` : `${rest}s`;
}

function formatFigure(value: number | string): string {
  if (typeof value === 'string') return value;
  return Math.abs(value) >= 1000 ? formatCount(value) : String(Number(value.toPrecision(4)));
}

/** Shows progress as a bar that redraws on a terminal, and as a plain line every few seconds elsewhere. */
export class ProgressDisplay {
  private start = { task: '', done: 0, time: 0 };
  private shownAt = 0;
  private barIsShowing = false;

  constructor(private readonly stream: NodeJS.WriteStream) {}

  show({ task, done, total, unit = 'positions', figures = {} }: Progress): void {
    const { isTTY, columns } = this.stream;
    const time = performance.now();
    // The rate counts from the first report, so work done before a resume does not flatter it.
    if (task !== this.start.task || done < this.start.done) {
      this.start = { task, done, time };
      this.shownAt = time;
    }
    if (done !== total && time - this.shownAt < (isTTY ? 200 : 5000)) return;
    this.shownAt = time;

    const rate = (1000 * (done - this.start.done)) / (time - this.start.time);
    const parts = [`${formatCount(done)}${total ? `/${formatCount(total)}` : ''}${isTTY ? '' : ` ${unit}`}`];
    if (rate > 0) parts.push(`${formatCount(rate)}/s`);
    if (rate > 0 && total && done < total) parts.push(`${formatDuration((total - done) / rate)} left`);
    parts.push(...Object.entries(figures).map(([label, value]) => `${label} ${formatFigure(value)}`));
    const text = parts.join(', ');
    if (!isTTY) return void this.stream.write(`${task}: ${text}\n`);

    // The bar gives way to the figures on a narrow terminal.
    const room = (columns || 80) - 1;
    const width = total ? Math.min(BAR_WIDTH, room - task.length - text.length - 2) : 0;
    const bar = width > 0 ? `${'█'.repeat(Math.round(width * Math.min(1, done / total!))).padEnd(width, '░')} ` : '';
    this.stream.write(`\r${`${task} ${bar}${text}`.slice(0, room)}\x1b[K`);
    this.barIsShowing = true;
  }

  /** Makes way for other output. */
  clear(): void {
    if (this.barIsShowing) this.stream.write('\r\x1b[K');
    this.barIsShowing = false;
  }
}
