#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image.
set -euo pipefail
source_dir=$(cd "$(dirname "$0")" && pwd)

python=python3
# Ubuntu 22.04's own Python is 3.10.
if ! python3 -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    apt-get update
    if apt-get install -y python3.11 python3.11-venv; then python=python3.11; else apt-get install -y python3-venv; fi
fi
# Beside source/, not in it: students' code may read the libraries but not the solutions.
"$python" -m venv "$source_dir/../venv"
"$source_dir/../venv/bin/python" -m pip install -r "$source_dir/requirements.txt"
"$source_dir/../venv/bin/python" -m compileall -q "$source_dir/autograder"
