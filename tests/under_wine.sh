#!/usr/bin/env bash
# Runs the tests that any system must pass on Windows' own Python, under Wine. That is an imitation of Windows.
# It needs Debian's wine, wine64 and binutils-mingw-w64-x86-64, and micromamba.
set -euo pipefail
cd "$(dirname "$0")/.."

for program in wine x86_64-w64-mingw32-ld micromamba; do
    command -v $program >/dev/null || { echo "This needs $program." >&2; exit 2; }
done
home=$PWD/.venv/windows
export WINEPREFIX=$home/prefix WINEDEBUG=-all

if [ ! -e "$home/ready" ]; then
    # Python 3.12 crashes Wine 8.
    micromamba create -q -y -p "$home/python" --platform win-64 -c conda-forge python=3.11
    wine winecfg -v win10
    # Wine's own C library lacks functions that NumPy calls.
    wine reg add 'HKCU\Software\Wine\DllOverrides' /v ucrtbase /d native,builtin /f
    # Libraries written in Rust get random numbers from a DLL that Wine 8 lacks. This one forwards to an older call.
    printf 'EXPORTS\nProcessPrng=advapi32.SystemFunction036\n' >"$home/random.def"
    x86_64-w64-mingw32-ld --shared --entry 0 -o "$home/python/bcryptprimitives.dll" "$home/random.def"
    .venv/bin/python -m pip install --quiet uv
    # Unlike pip, uv chooses dependencies for another system than its own.
    .venv/bin/python -m uv pip install --quiet --python-platform windows --python-version 3.11 \
        --target "$home/python/Lib/site-packages" -r pyproject.toml pip pytest-timeout
    touch "$home/ready"
fi

rm -rf "$home/wheel"
# nbgrader runs alembic.exe, which only Windows' own pip makes.
.venv/bin/python -m pip wheel --quiet --no-deps --wheel-dir "$home/wheel" . alembic
export WINEPATH=$(winepath -w "$home/python")\;$(winepath -w "$home/python/Library/bin")
# Windows' Python fails on a terminal that Wine passes through, so it gets pipes.
windows_python() { wine "$home/python/python.exe" "$@" </dev/null 2>&1 | cat; }
windows_python -m pip install --quiet --no-index --no-deps --force-reinstall --no-warn-script-location \
    --find-links "$(winepath -w "$home/wheel")" svmlab alembic
windows_python -P -m pytest -q -p no:cacheprovider tests/end_to_end/test_any_system.py "$@"
