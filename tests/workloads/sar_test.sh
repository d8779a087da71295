#!/usr/bin/env bash
# Recorded echoes, and radars for which each of the three phases matters.
# shellcheck source=tests/workloads/common.sh
source "$(dirname "$0")/common.sh"

passes sar --out echoes=raw.cf32 --out image=first.cf32
passes sar --in echoes=raw.cf32 --out image=again.cf32 --pes 2x2 -o image.png
cmp first.cf32 again.cf32
passes sar -- bandwidth=-100e6

# A wide beam and a wide swath: targets migrate through cells, and by different amounts.
passes sar -- samples=256 pulses=256 wavelength=0.5 range=600 pulse_length=0.5e-6 targets=5

# An aperture that is longer than the data cannot reach its resolution.
ends 1 sar -- range=3000
grep -q "azimuth: resolution's departure" err || fail "no reason"
refuses 'no whole number of pulses' sar --in echoes=raw.cf32 -- samples=16384
refuses 'pulse_rate must be below' sar -- speed=1
