#!/usr/bin/env bash
# report.html in a browser, from 1 PE to 1,024, and names that must stay text.
# shellcheck source=tests/sweep/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=tests/traces/browser.sh
source "$tests/traces/browser.sh"

cat >sweep.toml <<'END'
title = "</title><img src=x>"
[[workload]]
name = "=1+1, \"<script>oops()</script>\""
elf = "sum.elf"
arguments = "20000 4 {param.tag}"
[axes]
pes = ["1x1", "2x2", "4x4", "32x32"]
mode = ["simd", "mimd"]
param.tag = ["@<i>&amp;"]
[[plot]]
name = "own"
title = "<u>mine</u>"
x = "pe_count"
y = "launch_cycles"
series = ["mode", "param.tag"]
where = "pe_count < 100"
END
expect 1 '2 failed' paag-sweep sweep.toml -o out
holds out '.[0].workload == "=1+1, \"<script>oops()</script>\""'
[[ $(sed -n 2p out/results.csv) == "\"'=1+1, \"\"<script>oops()</script>\"\"\",1x1,simd,\"'@<i>&amp;\",0,"* ]] ||
  fail "names in CSV: $(sed -n 2p out/results.csv)"
grep --quiet --fixed-strings '"region.=<b>&""all"", é.cycles"' out/results.csv
holds out "[.[0, 1, 4, 5].launch_cycles] == [$(tail -n +2 out/plots/own.csv | cut -d, -f2- | paste -sd,)]"

in_browser out/report.html <<END >/dev/null
const rows = $(jq .rows out/results.json | sed 's/</\\u003c/g');
check(all("img, i, u").length === 0, "a name became an element");
check(document.title === "</title><img src=x>", "the title");
check(all("h2")[0].textContent === rows[0].workload, "the workload's name");
check(all("tr.marked").length === 2 && /fault at cycle/.test(all("tr.marked")[0].textContent), "the failures");

const figures = await Promise.all(all(".save").map(saved));
check(figures[0].name === "own.svg" && /<u>mine<\/u>/.test(figures[0].svg.documentElement.textContent), "the file's own plot");
const named = (end) => figures.find((figure) => figure.name.endsWith(end + ".svg")).svg;
check(named("cycles-by-area_mm2") && named("cycles-by-joules"), "the Pareto plots");
const marks = [...named("speedup-by-pe_count").querySelectorAll("path > title")];
const height = (note) => marks.find((mark) => mark.textContent === note).parentNode.getAttribute("d").match(/ ([\d.]+)/)[1];
const rise = (pes) => height("pes=1x1 mode=mimd") - height("pes=" + pes + " mode=mimd");
const gain = (row) => Math.log(rows[row].speedup / rows[1].speedup);
check(marks.length === 6 && Math.abs(rise("32x32") / rise("4x4") - gain(7) / gain(5)) < 0.01, "the speedups' places");

const heading = all("th").find((cell) => cell.textContent === "cycles");
heading.querySelector("button").click();
const shown = all("tbody tr").map((row) => row.cells[heading.cellIndex].textContent.replaceAll(",", ""));
const sorted = rows.filter((row) => row.status === 0).map((row) => row.cycles).sort((a, b) => a - b);
check(shown.join() === sorted.join() + ",,", "sorted as " + shown);
END

printf '[[workload]]\nelf = "sum.elf"\n[axes]\npes = "1x1"\n' >one.toml
expect 0 '1 point ' paag-sweep one.toml -o one
[[ $(in_browser one/report.html <<<'return all("tbody tr").length;') == 1 ]] || fail 'the page of one point'
