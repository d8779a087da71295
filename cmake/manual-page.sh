#!/usr/bin/env bash
# Makes PAGE.gz from a program's --help and --version. Usage: manual-page.sh PROGRAM SUMMARY PAGE
set -euo pipefail
program=$1 summary=$2 page=$3

"$program" --help | sed 's/\\/\\e/g; s/-/\\-/g; s/ *$//' |
  awk -v name="${program##*/}" -v version="$("$program" --version)" -v summary="$summary" '
    function enter(title) {
      leave_listing()
      print ".SH " (section = toupper(title))
      in_option = 0
    }
    function leave_listing() {
      if (in_listing) print ".fi"
      in_listing = 0
    }
    function put(text) { print "\\&" text }
    NR == 1 {
      print ".TH " toupper(name) " 1 \"\" \"" version "\" \"PAAG manual\"\n.nh\n.ad l"
      print ".SH NAME\n" name " \\- " summary
      enter("synopsis")
      sub(/^usage:/, " ")
    }
    /^$/ {
      if (section == "SYNOPSIS") enter("description")
      else after_gap = 1
      next
    }
    /^[a-z][a-z ]*:$/ || /^exit status:/ {
      enter(substr($0, 1, index($0, ":") - 1))
      after_gap = 0
      sub(/^[^:]*: */, "")
      if ($0 == "") next
    }
    after_gap { print ".PP"; after_gap = in_option = 0 }
    # Two spaces part an option from what it does; one, if its values fill the column.
    section != "SYNOPSIS" && /^  \\-/ {
      leave_listing()
      line = substr($0, 3)
      if (sub(/ \[ /, ", ", line)) sub(/ \]/, "", line)
      cut = match(line, /  +/) || match(line, / [a-z]+ /) ? RSTART : length(line) + 1
      print ".TP\n\\fB" substr(line, 1, cut - 1) "\\fR"
      $0 = " " substr(line, cut)
      in_option = 1
    }
    in_option && /^ / { if (sub(/^ +/, "") && $0 != "") put($0); next }
    /^ / { if (!in_listing++) print ".nf"; sub(/^ +/, ""); put($0); next }
    { leave_listing(); put($0) }
    END { enter("see also"); print "The manual, in share/doc/paag/docs under the prefix of the installation." }
  ' >"$page"
gzip --force --best --no-name "$page"
