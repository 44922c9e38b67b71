name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        # On Windows this is Git's bash, which also brings openssl.
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - name: Let the tests' repositories keep their line ends and links
        if: runner.os == 'Windows'
        run: |
          git config --global core.autocrlf false
          git config --global core.symlinks true
      - name: Let the tests cut real clients off from the network
        if: runner.os == 'Linux'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm ci
      - run: npm run package
      - name: Engine, command and language server
        run: npx vitest run --project engine
      # Once, or each test worker would start a download into the same folder.
      - name: Download VS Code
        id: download
        if: ${{ !cancelled() }}
        run: node -e "require('@vscode/test-electron').downloadAndUnzipVSCode()"
      - name: Desktop VS Code
        if: ${{ !cancelled() && steps.download.outcome == 'success' }}
        # One window at a time, since they share a keyboard.
        run: ${{ runner.os == 'Linux' && 'xvfb-run -a' || '' }} npx vitest run --project editor --no-file-parallelism
        env:
          PLUGLENS_EDITOR: desktop
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: screenshots-${{ matrix.os }}
          path: .vscode-test/*.png
          include-hidden-files: true
