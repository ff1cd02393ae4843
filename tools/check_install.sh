#!/usr/bin/env bash
# Installs Sidecat outside the checkout in both documented ways, then tries each in a browser with no network.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"$checkout/.venv/bin/python" -m venv wheel
wheel/bin/python -m pip install --quiet --no-compile "$checkout"/dist/*.whl
PIPX_HOME=$scratch/pipx PIPX_BIN_DIR=$scratch/git/bin PIPX_MAN_DIR=$scratch/man \
  "$checkout/.venv/bin/pipx" install --quiet --pip-args=--no-compile "git+file://$checkout"

cd "$checkout"
as_root=()
((EUID == 0)) || as_root=(--map-root-user)
INSTALLED_IN=$scratch unshare "${as_root[@]}" --net sh -c 'ip link set lo up && exec .venv/bin/pytest -ra tests/installed'
