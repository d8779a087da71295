#!/usr/bin/env bash
# An installation works when moved, and neither its text files nor its library paths lead back.
# Usage: install_test.sh BUILD_FOLDER
set -euo pipefail
build=$(realpath "$1")
here=$(realpath "$(dirname "$0")")
cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT

DESTDIR=$PWD/stage cmake --install "$build" --prefix "$PWD/moved" >/dev/null
mv "stage/$PWD/moved" .
readelf --dynamic moved/lib/paag/{bin/*,lib/*.so} >moved/dynamic-sections.txt
if grep -rIF -e "$build/" -e "${here%/tests/release}/" moved; then
  echo 'These lines name the source or build folder.' >&2 && exit 1
fi
"$here/installed_test.sh" moved
