/** JSON's quoting is also YAML's. */
const quoted = (text: string): string => JSON.stringify(text);

export const SCHEMA_FILE = 'recipe.schema.json';

const opening = `# yaml-language-server: $schema=${SCHEMA_FILE}
# Run it with: ign-train run recipe.yaml. Paths count from this file.
version: 3
key: throwaway # for a net that you publish: ign-train keygen --out author, then name author.key here
hardware: own # your signed claim about the machine: own, rented or other
`;

const chessRecipe = (engine: string): string => `${opening}
data:
  games:
    generate: builtin # or the path of your UCI engine
    depth: 4
    positions: 100k
    seed: 1
  # Games that you already have:
  # older:
  #   import: [games.binpack]
  #   source: ${quoted(`${engine} 1.0`)}
  #   depth: 8
  #   eval: hce

train:
  arch: chess768_128x2-1 # see ign-train train --help for the others, and for every parameter
  generation: gen-0 # the net's name starts with it
  positions: 5m # positions to see; data is repeated as needed

check:
  policy: policy.yaml
`;

const reversiRecipe = (engine: string): string => `${opening}
data:
  games:
    generate: builtin # or the path of Edax, with its eval.dat as "net"
    depth: 2
    solve: 8 # the last eight moves of each game are perfect
    positions: 500k
    seed: 1
  # Games that you already have:
  # older:
  #   import: [games.txt]
  #   source: ${quoted(`${engine} 1.0`)}
  #   depth: 8
  #   eval: fm

train:
  arch: edax-fm-32 # an eval.dat; see ign-train train --help for the others, and for every parameter
  generation: gen-0 # the net's name starts with it

check:
  policy: policy.yaml
`;

const zeroRecipe = (): string => `${opening}
# It needs three optional packages. The first run names them.
generations:
  rounds: 2 # with dozens of rounds, the net learns to play
  engine: builtin
  net: random # or a zero net to go on from
  generate:
    nodes: 32 # simulations for each move
    positions: 10k
  match: # a candidate is promoted only if it beats the best net so far
    nodes: 32
    games: 40
    minElo: -100

train:
  arch: zero-wdl-64 # see ign-train train --help for every parameter

check:
  policy: policy.yaml
`;

export const recipes = { chess: chessRecipe, reversi: reversiRecipe, zero: zeroRecipe };

export const policy = (
  engine: string,
): string => `# Where the data behind your nets may come from. A misspelt key is an error.
# For the Igel Generation Network rules, put "extends: ign" in place of "engines".
version: 2
engines:
  - name: ${quoted(engine)} # as the engine reports it, without the version
    # versions: '>=1.0'
    # exclude: ['2.0']
hardware: [own, rented]
requireMeasured: false # true rejects data that is only declared, as on import
# trustedKeys: [author.pub]
# revokedKeys: []
# allowedBooks: [] # the SHA-256 of each opening book that may be used
# knownNets: [] # the SHA-256 of each teacher net that has no manifest
`;

export const workflow = (
  action: string,
): string => `# Commit each net with its .sigstore.json file under nets/, and your public key as author.pub.
name: Net provenance
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          lfs: true
          submodules: true
      - uses: ${quoted(action)}
        with:
          nets: nets/*
          policy: policy.yaml
          trust: author.pub
          # Both are read from the base branch, so that a change cannot bring its own rules.
          policy-ref: \${{ github.base_ref || github.event.repository.default_branch }}
          # data: data # verify the data sets that the nets name
          # table: README.md # fail when its generation table is stale
`;
