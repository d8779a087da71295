#!/usr/bin/env bash
# Run by scripts/check-release in a bare Debian 12, with the package in the folder above this one.
set -euo pipefail
cd "$(dirname "$0")/.."
export DEBIAN_FRONTEND=noninteractive
install() { apt-get install -qq --no-install-recommends "$@" >apt.log; }

# Its dependencies alone must be enough for the main job.
apt-get update -qq
install ./paag_*.deb
paag-cc -O2 /usr/share/doc/paag/examples/spheres.c -o spheres.elf
paag-sim spheres.elf --out picture=spheres.png

install clinfo cmake g++ libosmesa6-dev libsystemc-dev man-db ninja-build pkgconf
checks/installed_test.sh /usr

apt-get purge -qq paag >apt.log
[[ ! -e /usr/lib/paag && ! -L /usr/bin/paag-sim ]]
