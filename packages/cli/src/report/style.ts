// The lines have Okabe and Ito's colours, which colour-blind readers can tell apart.
export const STYLE = `
:root { color-scheme: light dark; --paper: #fff; --ink: #1f2328; --muted: #57606a; --grid: #e4e8ec; --edge: #8c959f;
  --panel: #f1f3f5; --good: #dcf5e3; --bad: #ffe3e0; --note: #fff6d1; --net: #ddeefb;
  --line-0: #0072b2; --line-1: #d55e00; --line-2: #009e73; --line-3: #cc79a7; --line-4: #e69f00; --line-5: #56b4e9; --line-6: #000 }
@media (prefers-color-scheme: dark) {
  :root { --paper: #14171b; --ink: #e3e7eb; --muted: #a2abb5; --grid: #2c323a; --edge: #6b7580;
    --panel: #22272e; --good: #173a25; --bad: #4a1f1c; --note: #3b3315; --net: #1a3247;
    --line-0: #56b4e9; --line-1: #f08a3c; --line-2: #2fc79b; --line-4: #f0e442; --line-5: #3f83c9; --line-6: #fff }
}
body { font: 14px/1.45 system-ui, sans-serif; color: var(--ink); background: var(--paper); max-width: 1200px; margin: 20px auto; padding: 0 16px }
h1, h3, p, li, summary, .banner { overflow-wrap: anywhere }
h1 { font-size: 22px } h2 { font-size: 17px; margin: 28px 0 8px } h3 { font-size: 14px; margin: 16px 0 2px }
small, th, .note { color: var(--muted); font-size: 13px; font-weight: normal } p { margin: 2px 0 6px }
ul { margin: 4px 0; padding-left: 20px }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
th, td { text-align: left; padding: 5px 14px 5px 0; border-bottom: 1px solid var(--grid) }
summary { cursor: pointer; padding: 4px 0 }
figure { margin: 0; min-width: 0 } figcaption { font-size: 13px }
.wide { overflow-x: auto }
.name { border-left: 10px solid; padding-left: 6px; white-space: nowrap }
.banner { padding: 10px 14px; margin: 8px 0; border-radius: 6px; background: var(--panel) }
.accepted { background: var(--good) } .rejected { background: var(--bad) } .finding { background: var(--note) }
.charts, .topics { display: grid; gap: 12px 20px; grid-template-columns: repeat(auto-fit, minmax(min(320px, 100%), 1fr)) }
.charts.small { grid-template-columns: repeat(auto-fit, minmax(min(260px, 100%), 1fr)) }
.topics { gap: 0 32px; grid-template-columns: repeat(auto-fit, minmax(min(460px, 100%), 1fr)) }
.topics > * { min-width: 0 } .topics > :has(.boards) { grid-column: 1 / -1 }
.plot { position: relative; overflow: hidden }
.plot output { position: absolute; z-index: 1; top: 10px; right: 20px; white-space: pre; font-size: 12px; background: var(--paper); opacity: 0.9; pointer-events: none }
.legend { display: flex; flex-wrap: wrap; justify-content: center; gap: 0 16px; padding: 0; list-style: none; font-size: 12px }
.legend i { display: inline-block; width: 22px; margin-right: 6px; vertical-align: middle }
.u-select { background: #8884 }
.boards { display: grid; gap: 16px; grid-template-columns: repeat(auto-fill, minmax(160px, 1fr)) }
.board { display: block; width: 100%; font-size: 0.92px; text-anchor: middle; fill: #111 }
.board .white { fill: #fff; stroke: #111; stroke-width: 0.06; paint-order: stroke }
.boards code { display: block; font-size: 10px; color: var(--muted); word-break: break-all; user-select: all }
.interval { display: block; stroke: var(--line-0); fill: var(--line-0); stroke-width: 2 } .zero { stroke: var(--edge); stroke-width: 1 }
.lineage { font-size: 11px; fill: var(--ink) } .lineage path { fill: none; stroke: var(--edge) }
.lineage rect { fill: var(--net); stroke: var(--edge) } .data-set rect { fill: var(--panel) } .file rect { fill: var(--note) }
.lineage g text:first-of-type { font-weight: bold }
.role { text-anchor: middle; fill: var(--muted); stroke: var(--paper); stroke-width: 5; paint-order: stroke }
@media (max-width: 640px) {
  th, td { padding-right: 6px; font-size: 12px }
  .folds tr { display: block; padding: 6px 0; border-bottom: 1px solid var(--grid) }
  .folds td { display: flex; padding: 1px 0; border: 0; font-size: 13px; overflow-wrap: anywhere }
  .folds td::before { content: attr(data-heading); flex: 0 0 120px; color: var(--muted) }
  .folds tr:has(th), .folds td:empty { display: none }
}
`;
