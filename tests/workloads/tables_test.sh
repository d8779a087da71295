#!/usr/bin/env bash
# Headings say which column is which, and a table that could mean two things is refused.
# shellcheck source=tests/workloads/common.sh
source "$(dirname "$0")/common.sh"

# The transform of 1 + 2i, 3 + 4i is their sum and their difference.
printf '1,2\n3,4\n' >plain.csv
printf 'Im,Re\n2,1\n4,3\n' >swapped.csv
printf 'time,real,note,imaginary\n0,1,a,2\n1,3,b,4\n' >more.csv
printf ',i,q\n0,1,2\n1,3,4\n' >pandas.csv
printf '"","i","q"\n"first",1,2\n"second",3,4\n' >r.csv
printf 'My signal, as it was, in volts\n1,2\n3,4\n' >title.csv
for file in plain swapped more pandas r title; do
  passes fft --pes 1x1 --in signal=$file.csv --out spectrum=spectrum.csv -- length=2
  holds spectrum.csv real imaginary 4 6 -2 -2
done
passes fft --pes 1x1 --in signal=plain.csv --out spectrum=RAW.CF32 -- length=2
[[ $(od -An -tf4 RAW.CF32 | xargs) == '4 6 -2 -2' ]] || fail 'not raw floats'

# Only the first few names are there.
printf '0.5,0.25,0.75\n' >plain.csv
printf 'id,z,x,y\n7,0.75,0.5,0.25\n' >named.csv
for file in plain named; do
  passes sph --pes 1x1 --in particles=$file.csv --out particles=$file.out
done
cmp plain.out named.out

printf 'label,x,y\n1,0,0\n1,0,1\n2,3,4\n2,6,8\n' >first.csv
passes knn --pes 1x1 --in training=first.csv -o labels -- k=1
holds labels 1 1 2 2

printf 'height\n3,5\n2,25\n' >one.csv
printf 'a;b\n3,5;2\n' >two.csv
printf 'Heights\nheight\n3\n' >titled.csv
printf '1,2,3,4\n' >four.csv
refuses "one.csv:2: '3,5' is two numbers under one heading" stream --in values=one.csv
refuses "two.csv:2: '3,5' is not a number; write it with a decimal point" stream --in values=two.csv
refuses 'titled.csv:2: .* one line of headings' stream --in values=titled.csv
refuses 'must have 5 columns, .*: x, y, z, radius, power' radiation --in spots=four.csv
