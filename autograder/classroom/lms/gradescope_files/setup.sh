#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image.
set -euo pipefail
source_dir=$(cd "$(dirname "$0")" && pwd)
export DEBIAN_FRONTEND=noninteractive

# Prints the name of a finished release of Python 3.11 or later that can make an environment.
find_python() {
    local is_fit='import ensurepip, sys; sys.exit(sys.version_info < (3, 11) or sys.version_info.releaselevel != "final")'
    for python in python3 python3.13 python3.12 python3.11; do
        if "$python" -c "$is_fit" 2>/dev/null; then
            echo "$python"
            return
        fi
    done
    return 1
}

if ! find_python >/dev/null; then
    apt-get update
    apt-get install -y python3-venv
fi
# Ubuntu 22.04 has Python 3.10, and only a release candidate of 3.11.
if ! find_python >/dev/null; then
    apt-get install -y software-properties-common
    add-apt-repository -y ppa:deadsnakes/ppa
    apt-get install -y python3.12 python3.12-venv
fi
python=$(find_python) || { echo "svmlab needs a finished release of Python 3.11 or later." >&2; exit 1; }

# Beside source/, not in it: students' code may read the libraries but not the solutions.
"$python" -m venv "$source_dir/../venv"
"$source_dir/../venv/bin/python" -m pip install -r "$source_dir/requirements.txt"
"$source_dir/../venv/bin/python" -m compileall -q "$source_dir/autograder"
