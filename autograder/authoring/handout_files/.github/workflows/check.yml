name: Self-check

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
          cache: pip
      - name: Install
        run: python -m pip install .
      - name: Check the notebooks
        run: svmlab check assignments --skip-unstarted --github --junit junit.xml
      - uses: actions/upload-artifact@v6
        if: always()
        with:
          name: junit
          path: junit.xml
