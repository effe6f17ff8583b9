name: ign-check
description: Checks where game-engine nets came from, against a policy and the keys that you trust.
branding:
  icon: shield
  color: green
inputs:
  nets:
    description: Nets or patterns, one a line. The check fails when one of them matches no file.
    required: true
  policy:
    description: ign, own-data:ENGINE, or the path of a policy file.
    default: ign
  trust:
    description: Public key files or key ids, one a line.
    default: ''
  policy-ref:
    description: A branch, tag or commit of origin to read the policy and the keys from, in place of the checked-out files.
    default: ''
  data:
    description: Data sets, or folders of them, one a line. Every set that a net names must be there, unchanged.
    default: ''
  external:
    description: Folders in which shards that were imported in place may be read, one a line.
    default: ''
  table:
    description: A README whose generation table must be up to date.
    default: ''
  table-nets:
    description: The nets and history files of that table, one a line. The same as nets unless given.
    default: ''
  engine:
    description: An engine binary that must contain each net.
    default: ''
runs:
  using: composite
  steps:
    - shell: bash
      # Inputs reach the script as variables, so nothing in them is ever read as shell code.
      env:
        INPUT_NETS: ${{ inputs.nets }}
        INPUT_POLICY: ${{ inputs.policy }}
        INPUT_TRUST: ${{ inputs.trust }}
        INPUT_POLICY_REF: ${{ inputs.policy-ref }}
        INPUT_DATA: ${{ inputs.data }}
        INPUT_EXTERNAL: ${{ inputs.external }}
        INPUT_TABLE: ${{ inputs.table }}
        INPUT_TABLE_NETS: ${{ inputs.table-nets }}
        INPUT_ENGINE: ${{ inputs.engine }}
      run: node "$GITHUB_ACTION_PATH/scripts/action.mjs"
