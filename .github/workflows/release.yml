# Builds each platform's downloads on its own system and tries them there. A tag also makes a release of them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: linux-x64, system: ubuntu-24.04 }
          - { target: linux-arm64, system: ubuntu-24.04-arm }
          - { target: darwin-x64, system: macos-15-intel }
          - { target: darwin-arm64, system: macos-15 }
          - { target: win32-x64, system: windows-2025 }
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Install the tests' tools
        run: python -m pip install . hypothesis pytest pytest-lsp
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: python -c 'import os, lenient_server; assert os.environ["GITHUB_REF_NAME"] == f"v{lenient_server.__version__}"'
      - name: Build
        run: python -m bundle ${{ matrix.target }}
        env:
          PICTURES_URL: ${{ github.server_url }}/${{ github.repository }}/raw/${{ github.sha }}/editors/vscode
      - name: Try
        run: python -m pytest tests/platforms -k native
        env:
          LENIENT_JAVA_FULL_TESTS: "1"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist/lenient-java-*
          compression-level: 0
          if-no-files-found: error

  attach:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Attach the downloads and their checksums to a draft release
        run: |
          sha256sum lenient-java-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes lenient-java-* SHA256SUMS
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
