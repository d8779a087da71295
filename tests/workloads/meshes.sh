# shellcheck shell=bash
# For the tests of workloads that take meshes or give figures to compare.
# shellcheck source=tests/workloads/common.sh
source "$(dirname "$0")/common.sh"

# write_box FILE.obj N X0 Y0 Z0 X1 Y1 Z1: each face has N by N squares, and faces outwards.
write_box() {
  awk -v n="$2" -v corners="${*:3}" 'BEGIN {
    split(corners, c)
    for (axis = 0; axis < 3; axis++) for (side = 0; side < 2; side++) for (square = 0; square < n * n; square++) {
      for (k = 0; k < 4; k++) {
        p[axis] = side
        p[(axis + 2 - side) % 3] = (square % n + (k == 1 || k == 2)) / n
        p[(axis + 1 + side) % 3] = (int(square / n) + (k >= 2)) / n
        print "v", c[1] + p[0] * (c[4] - c[1]), c[2] + p[1] * (c[5] - c[2]), c[3] + p[2] * (c[6] - c[3])
      }
      print "f -4 -3 -2 -1"
    }
  }' >"$1"
}

# as_saved FILE: with a byte-order mark and CRLF, as sävéd-FILE.
as_saved() { sed '1s/^/\xef\xbb\xbf/; s/$/\r/' "$1" >"sävéd-$1"; }

# The number that the last run printed under that name.
figure() { sed -n "s|^$1: ||p" out; }

# near GOT WANTED RELATIVE_ERROR, of which WANTED may be an expression for awk.
near() {
  awk "BEGIN { exit !((${1:?} / ($2) - 1)^2 <= $3^2) }" || fail "$1 is not within $3 of $2"
}
