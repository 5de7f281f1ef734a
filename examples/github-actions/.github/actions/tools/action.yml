name: tools
description: Puts mlir-opt and ulpgate on the PATH of a Debian container.
inputs:
  ulpgate:
    description: The repository that holds ulpgate, as OWNER/NAME.
    required: true

runs:
  using: composite
  steps:
    # Build your own compiler here, in place of Debian's.
    - shell: sh
      run: |
        apt-get update -qq
        apt-get install -y -qq default-jdk-headless maven mlir-22-tools
        echo /usr/lib/llvm-22/bin >>"$GITHUB_PATH"

    # Pin it with `ref`: another release may search other inputs.
    - uses: actions/checkout@v4
      with:
        repository: ${{ inputs.ulpgate }}
        path: .ulpgate
    - shell: sh
      run: echo "$GITHUB_WORKSPACE/.ulpgate" >>"$GITHUB_PATH"
