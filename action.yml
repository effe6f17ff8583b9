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
        INPUT_ENGINE: ${{ inputs.engine }}
      run: node "$GITHUB_ACTION_PATH/scripts/action.mjs"
