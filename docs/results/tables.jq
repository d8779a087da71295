# From results.json and the text of results.md, in $page, gives that page with its tables made anew.
# Each stands under a line <!-- NAME -->.

def fixed($places): (. * pow(10; $places) | round | tostring) as $digits
  | ("0" * ($places + 1 - ($digits | length)) // "") + $digits
  | if $places == 0 then . else .[:-$places] + "." + .[-$places:] end;
def table: [.[0], (.[0] | map("---")), .[1:][]] | map("| " + (map(tostring) | join(" | ")) + " |\n") | add;
def of($workload): map(select(.workload == $workload));
def only(condition): first(.[] | select(condition));

# As group_by, but in the order of the sweep.
def groups(key): to_entries | group_by(.value | key) | sort_by(.[0].key) | map(map(.value))[];

# The fastest of the rows on each array.
def scaling: [groups(.pe_count) | min_by(.launch_cycles)]
  | (.[1:][] | .speedup | fixed(1)), (.[-1].cycles_per_item | fixed(3));
def scaling_heading: "4 PEs", "16", "64", "256", "cycles per pixel on 256";
def one_pe: map(select(.pe_count == 1).cycles_per_item) | min | fixed(1);

def crossover($axis; $title; variant):
  [[$title, (map(.[$axis]) | unique[])],
   (groups(variant) as $rows | ["cycles", "launch_cycles"], ["energy", "launch_joules"] | . as [$name, $column]
    | ["\($name)\($rows[0] | variant)",
       ($rows | groups(.[$axis]) | only(.mode == "simd")[$column] / only(.mode == "mimd")[$column] | fixed(2))])];

.rows | {
  openvx: [["graph", "cycles per pixel on 1", "mode", scaling_heading],
    (of("openvx") | groups(."param.graph") | one_pe as $one | groups(.mode)
     | [.[0]."param.graph", $one, (.[0].mode | ascii_upcase), scaling])],
  limits: [["graph", "change", scaling_heading],
    (map(select(.workload | startswith("openvx, "))) | groups([.workload, ."param.graph"])
     | [.[0]."param.graph", .[0].workload[8:], scaling])],
  bunny: [["cycles per pixel on 1", "mode", "mapping", scaling_heading],
    (of("bunny") | one_pe as $one | groups([.mode, .mapping])
     | [$one, (.[0].mode | ascii_upcase), .[0].mapping, scaling])],
  mappings: [["graph", "÷ `data`", "1 PE", "4", "16", "64", "256"],
    (of("openvx") | map(select(.mode == "mimd")) | groups(."param.graph") as $rows
     | ["pipeline", "launch_cycles", "cycles"], ["combined", "launch_cycles", "cycles"],
       ["combined", "dram_bytes", "DRAM bytes"], ["combined", "launch_joules", "energy"]
     | . as [$mapping, $column, $name]
     | [$rows[0]."param.graph", "`\($mapping)`, \($name)",
        ($rows | groups(.pe_count) | only(.mapping == $mapping)[$column] / only(.mapping == "data")[$column] | fixed(2))])],
  divergence: (of("divergence") | crossover("param.percent"; "% of items"; "")),
  code: (of("code size") | crossover("define.CODE_KIB"; "KiB"; "")),
  stride: (of("stride") | crossover("param.words"; "words"; ", \(."param.layout")")),
  width: (of("width") | crossover("cluster.cols"; "lanes"; ", \(."param.percent")% diverge")),
  threads: (of("threads") | crossover("threads"; "threads"; "")),
  "1080p": [["array", "mm²", "most frames/s", "least energy at 30 or more", "mJ a frame"],
    (of("1080p") | sort_by(.area_mm2) | groups(.pes)
     | [.[0].pes, (.[0].area_mm2 | fixed(2)), (1 / (map(.seconds) | min) | fixed(1))]
       + (map(select(.seconds <= 1 / 30)) | min_by(.joules)
          | if . == null then ["too slow", ""]
            else ["\(.mode | ascii_upcase), `\(.mapping)`", (.joules * 1000 | fixed(2))] end))]
} as $tables
| $page | split("<!-- ") | [.[0], "<!-- " + .[1:][]]
| map((capture("^<!-- (?<name>\\w+) -->\n\n(\\|.*\n)*(?<rest>(.|\n)*)")
       | "<!-- \(.name) -->\n\n\($tables[.name] | table)\(.rest)") // .)
| add
