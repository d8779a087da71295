// What moved: over channels and links, and to and from memory.
#include <fmt/format.h>

#include <cmath>

#include "support/text.h"
#include "traces/energy/components.h"
#include "traces/measures.h"
#include "traces/page/html.h"
#include "traces/page/table.h"
#include "traces/report/drawing.h"

namespace paag {
namespace {

constexpr size_t kMostLoadRows = 32;
constexpr size_t kMostRooflineParts = 12;
constexpr double kMapSide = 340;
constexpr std::array<PeCoord, 4> kSteps{{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}};  // by Direction

// What left a PE or a router to one side.
struct Load {
  PeCoord from;
  Direction to;
  uint64_t count;
};

struct Mesh {
  std::string name;
  std::string_view node;
  std::string_view unit;
  double rows;
  double cols;
  std::vector<Load> loads{};
};

std::vector<Mesh> used_meshes(const ReportedRun& run) {
  const Traffic& traffic = run.statistics.traffic;
  const Floorplan plan(run.settings);
  std::vector<Mesh> meshes{{"Channels", "PE", "words", static_cast<double>(run.settings.array_rows),
                            static_cast<double>(run.settings.array_cols)}};
  for (const char* network : {"Requests", "Replies", "Messages"}) {
    meshes.push_back({network, "router", "flits", plan.cluster_rows, plan.cluster_cols});
  }
  for (uint32_t pe = 0; pe < traffic.channels.size(); ++pe) {
    for (const Direction to : {kNorth, kEast, kSouth, kWest}) {
      const uint64_t words = traffic.channels[pe][to];
      if (words != 0) meshes[0].loads.push_back({coord_of(run.settings, pe), to, words});
    }
  }
  for (const LinkLoad& link : traffic.links) {
    if (link.from == kNoDirection) continue;
    const PeCoord step = kSteps[link.from];
    meshes[1 + static_cast<size_t>(link.network)].loads.push_back(
        {{link.router.row + step.row, link.router.col + step.col},
         opposite(link.from),
         link.flits});
  }
  std::erase_if(meshes, [](const Mesh& mesh) { return mesh.loads.empty(); });
  return meshes;
}

// An arrow for each load, which keeps to the right of the way back.
std::string load_map(const Mesh& mesh, Cycle cycles) {
  const double cell = std::min(kMapSide / std::max(mesh.rows, mesh.cols), kMapSide / 4);
  const double most = std::ranges::max(mesh.loads, {}, &Load::count).count;
  std::string nodes;
  for (int row = 0; row < mesh.rows; ++row) {
    for (int col = 0; col < mesh.cols; ++col) {
      nodes += fmt::format("M{} {}h6v6h-6z", 20 * col - 3, 20 * row - 3);
    }
  }
  std::string arrows;
  for (const auto& [from, to, count] : mesh.loads) {
    arrows += fmt::format(
        R"svg(<path transform="translate({} {})rotate({})" d="M.4-3v-10l2-4 2 4v10z" fill="{}">)svg"
        "<title>{}({},{}) {}: {} {}</title></path>",
        20 * from.col, 20 * from.row, 90 * to, heat_colour(count / most), mesh.node, from.row,
        from.col, name_of(to), with_commas(count), mesh.unit);
  }
  return svg_image(
      kMapSide + 20, cell * mesh.rows + 60, mesh.name,
      fmt::format(R"(<text x="10" y="19" font-size="14" font-weight="bold">{}</text>)"
                  R"svg(<g transform="translate({} {})scale({})"><path d="{}" fill="#8a97a3"/>)svg"
                  R"(<g stroke="#999" stroke-width=".15">{}</g></g>{})",
                  mesh.name, 10 + cell / 2, 28 + cell / 2, cell / 20, nodes, arrows,
                  heat_key(10, cell * mesh.rows + 38,
                           fmt::format("{:.3g} {} a cycle", ratio(most, cycles), mesh.unit))));
}

std::string busiest_loads(const std::vector<Mesh>& meshes, Cycle cycles) {
  std::vector<TableRow> rows;
  for (Mesh mesh : meshes) {
    std::ranges::stable_sort(mesh.loads, std::greater{}, &Load::count);
    mesh.loads.resize(std::min(mesh.loads.size(), kMostLoadRows));
    for (const auto& [from, to, count] : mesh.loads) {
      rows.push_back({{{mesh.name},
                       {fmt::format("{}({},{})", mesh.node, from.row, from.col)},
                       {std::string(name_of(to))},
                       count_cell(count),
                       share_cell(ratio(count, cycles))}});
    }
  }
  const std::vector<std::string> headings{"mesh", "from", "going", "words or flits", "of cycles"};
  return fmt::format("<details><summary>The busiest {} of each</summary>{}</details>",
                     kMostLoadRows, sortable_table(headings, rows));
}

double arithmetic(const Counters& counters) {
  return counters[Counter::Alu] + counters[Counter::Multiply] + counters[Counter::Divide] +
         counters[Counter::Float] + counters[Counter::FloatDivide];
}

}  // namespace

std::string load_section(const ReportedRun& run) {
  const Settings& settings = run.settings;
  const double requests_a_cycle = Floorplan(settings).clusters / settings.bank_interval;
  const Plot memory{
      .title = "Memory's load",
      .x = time_axis(run),
      .y = {.label = "% of its peak", .end = 100},
      .series = {over_time(run, "DRAM",
                           [&](const Counters& step, Cycle cycles) {
                             return ratio(100.0 * dram_bytes(step) / settings.dram_bytes_per_cycle,
                                          cycles);
                           }),
                 over_time(run, "shared cache",
                           [&](const Counters& step, Cycle cycles) {
                             return ratio(100 * step[Counter::BankRequests] / requests_a_cycle,
                                          cycles);
                           })},
      .width = 800,
      .height = 240};
  std::string html = figure(memory.svg(), "memory-load",
                            "A transfer counts when it is asked for, so a burst may pass 100%.");
  const std::vector<Mesh> meshes = used_meshes(run);
  if (meshes.empty()) return html + "<p>No channel was used, and no link between clusters.</p>";
  html +=
      "<p>Channels join PEs, and the other meshes the routers of clusters. Each carries at most "
      "one "
      "word or flit a cycle. These are means over the whole run; a mesh that was not used is left "
      "out.</p>";
  for (const Mesh& mesh : meshes) html += figure(load_map(mesh, run.statistics.cycles), mesh.name);
  return html + busiest_loads(meshes, run.statistics.cycles);
}

std::string roofline_section(const ReportedRun& run) {
  std::vector<RunPart> parts{{"the whole run", run.statistics.cycles, run.statistics.total}};
  std::ranges::copy(launch_parts(run.statistics, run.program), std::back_inserter(parts));
  std::ranges::copy(region_parts(run.statistics), std::back_inserter(parts));
  std::erase_if(parts, [](const RunPart& part) {
    return dram_bytes(part.counters) == 0 || arithmetic(part.counters) == 0;
  });
  std::ranges::stable_sort(parts, std::greater{}, &RunPart::cycles);
  parts.resize(std::min(parts.size(), kMostRooflineParts));

  const double peak = run.settings.pe_count();
  const double bandwidth = run.settings.dram_bytes_per_cycle;
  const double ridge = peak / bandwidth;
  Plot plot{.title = "Roofline",
            .x = {"arithmetic instructions per byte of DRAM", Axis::Scale::Log10},
            .y = {"arithmetic instructions per cycle", Axis::Scale::Log10},
            .width = 640,
            .height = 380};
  double left = ridge / 4;
  double right = ridge * 4;
  for (const RunPart& part : parts) {
    const double intensity = arithmetic(part.counters) / dram_bytes(part.counters);
    const double rate = ratio(arithmetic(part.counters), part.cycles);
    left = std::min(left, intensity / 2);
    right = std::max(right, intensity * 2);
    const std::string note =
        fmt::format("{}: {:.3g} a byte, {:.3g} a cycle, {:.0f}% of its roof", part.name, intensity,
                    rate, 100 * rate / std::min(peak, intensity * bandwidth));
    plot.series.push_back({part.name, {{intensity, rate, note}}, Series::Style::Points});
  }
  plot.series.push_back({fmt::format("roof: {:g} bytes a cycle, IPC {:g}", bandwidth, peak),
                         {{left, left * bandwidth}, {ridge, peak}, {right, peak}},
                         Series::Style::Guide});
  return figure(plot.svg(), "roofline",
                "Under the slope DRAM is the limit, and under the flat the PEs. A packed or fused "
                "instruction counts once. A part that moved nothing to or from DRAM is left out.");
}

}  // namespace paag
