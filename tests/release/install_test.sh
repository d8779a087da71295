#!/usr/bin/env bash
# An installation works after it is moved, and names no folder of the project's.
# Usage: install_test.sh BUILD_FOLDER
set -euo pipefail
build=$(realpath "$1")
here=$(realpath "$(dirname "$0")")
cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT

cmake --install "$build" --prefix "$PWD/first" --strip >/dev/null
mv first moved
if grep --recursive --files-with-matches --fixed-strings -e "$build/" -e "${here%/tests/release}/" moved; then
  echo 'These files name the source or build folder.' >&2 && exit 1
fi
"$here/installed_test.sh" moved
