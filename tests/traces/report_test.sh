#!/usr/bin/env bash
# The page of --report, in a browser. Usage: report_test.sh BUILD_FOLDER
# shellcheck source=tests/traces/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=tests/traces/browser.sh
source "$here/browser.sh"

name='<img src=x>&"ü'
cp "$here/relay.c" "$name.c"
paag-cc -O2 "$name.c" -o "$name.elf"

# reports RUN_OPTION... <SCRIPT: the script knows `stats`, and that of report_checks.js comes first.
reports() {
  paag-sim "$name.elf" -q --stats plain.json "$@"
  paag-sim "$name.elf" -q --stats stats.json --report run.html "$@"
  same_counters plain.json stats.json
  cat <(echo "const stats = $(<stats.json);") "$here/report_checks.js" - | in_browser run.html >/dev/null
}

reports --pes 1x1 <<'END'
check(text("#source").includes("exact."), "a short run is not exact");
check(text("#load").includes("No channel was used"), "one PE has traffic");
END

reports --pes 4x6 --mode=simd <<'END'
check(text("#source").includes("exact."), "a short run is not exact");
check(sum(column("#source", "masked")) === stats.stalls.masked, "the profile's masked cycles");
check(text("#lanes").includes((100 * stats.lane_utilisation).toFixed(1) + "%"), "lane utilisation");
check(column("#source", "function").includes('<img src=x>&"name"'), "a symbol is not text");
const lines = all(".source tr").map((row) => row.textContent);
check(lines.some((line) => line.includes('</code><img src=x onerror="alert(1)"> &amp;')), "source is not text");
check(lines.some((line) => /% divide.*odd lanes/.test(line)), "the divide is not at its line");
check(lines.some((line) => /% channel.*paag_recv/.test(line)), "the wait is not at its line");
const arrows = all("#load svg[aria-label=Channels] title").map((title) => title.textContent);
check(arrows.length === 4 * 5 && arrows.every((arrow) => / east: 20 words$/.test(arrow)), "channels: " + arrows);

all("#pes th button")[1].click();
const sorted = column("#pes", "issuing");
check(sorted.every((value, i) => i === 0 || value >= sorted[i - 1]) && sorted[0] < sorted.at(-1), "sorting");
const [choice, image] = all("#heat-cause, #heat-over-time");
const before = image.href.baseVal;
choice.value = "channel";
choice.dispatchEvent(new Event("change"));
check(image.href.baseVal !== before, "another cause has the same picture");
image.dispatchEvent(new MouseEvent("click", { clientX: image.getBoundingClientRect().left + 1 }));
check(text("#array-title").startsWith("channel, 0–"), "a click chooses no step");
END

reports --pes 32x32 -- 200 <<'END'
check(text("#source").includes("sampled"), "a long run is not said to be sampled");
const estimate = sum(column("#source", "issuing"));
check(Math.abs(estimate / stats.instructions - 1) < 0.1, `${estimate} for ${stats.instructions} instructions`);
check(all("#load svg[aria-label=Replies] title").length > 100, "few links");
END
screenshot run.html run.png
(($(identify -format %k run.png) > 200)) || fail "the page is nearly blank"

# A failed run has its page too, and so has one whose source is gone.
rm "$name.c"
expect 124 'cycle bound' paag-sim "$name.elf" --max-cycles 5000 --report run.html
grep -q 'cycle bound at cycle 5,000' run.html || fail "the page does not say why the run stopped"
grep -q 'its text cannot be read here' run.html || fail "the page does not miss the source"
expect 124 'cycle bound' paag-sim "$name.elf" --max-cycles 1 --report run.html
! grep -E '[^a-z](nan|inf)[^a-z]' <(sed 's/"shares":"[^"]*"//' run.html) || fail "a figure is no number"
expect 125 'named twice' paag-sim "$name.elf" --report "$name.elf"
