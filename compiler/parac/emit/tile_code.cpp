// The kernel for an interior. It is cut into strips, and those into bands one block high. Each
// work-group takes an equal run of bands, a tile at a time.

#include <utility>

#include "compiler/parac/emit/device_code.h"
#include "compiler/parac/ir/c_text.h"

namespace paag::parac {
namespace {

struct Port {
  std::string name;
  const Window& window;
  bool is_input;
};

Expr named(const char* name) { return make({.op = Op::Local, .name = name}); }

// In the matrix, the window's first element for the iteration at `place`.
std::string address_of(const Window& window, Point place, Expr more_rows = integer(0)) {
  const auto subscript = [&](int axis) {
    return place[axis] * integer(window.step(axis)) +
           window.base[axis].plus(window.offsets[axis].least).origin();
  };
  return fmt::format(
      "&{}[{}]", window.matrix->name,
      device_text((subscript(0) + more_rows) * window.matrix->extents[1] + subscript(1)));
}

void copy_tiles(Text& out, const std::vector<Port>& ports, bool inputs) {
  bool any = false;
  for (const auto& [name, window, is_input] : ports) {
    if (is_input != inputs) continue;
    if (!std::exchange(any, true)) out.line("event_t {} = 0;", inputs ? "loaded" : "stored");
    const auto span = [&window = window](int axis, const char* iterations) {
      return device_text(named(iterations) * integer(window.step(axis)) +
                         integer(window.span(axis, 0)));
    };
    const std::string tile = fmt::format("&{0}_tile[row * {0}_pitch]", name);
    const std::string matrix = address_of(window, {named("top"), named("left")}, named("row"));
    out.line("for (int row = 0; row < {}; row++) {{", span(0, "height"));
    out.line("{0} = async_work_group_copy({1}, {2}, {3}, {0});", inputs ? "loaded" : "stored",
             inputs ? tile : matrix, inputs ? matrix : tile, span(1, "width"));
    out.line("}}");
  }
  if (any) out.line("wait_group_events(1, &{});", inputs ? "loaded" : "stored");
}

// A small interior fills only the start of the tables, so that they cannot cost much.
void fill_tables(Text& out, const Tables& tables, const Target& target) {
  out.line("const int worth = rows * columns / (int)get_num_groups(0) / 8;");
  out.line("const int tabulated = min(1 << (31 - clz(worth | 1)), {});", tables.size);
  out.line("for (int key = get_local_id(0); key < tabulated; key += {}) {{", target.group_size);
  std::set<Expr> nodes;
  for (const Expr entry : tables.entries) collect(entry, nodes);
  for (const Expr node : nodes) {
    if (node == tables.key) {
      out.line("const {} {} = key;", device_name(node->type), scalar_name(node));
    } else if (!node->operands.empty()) {
      out.line("{}", scalar_definition(node));
    }
  }
  for (size_t table = 0; table < tables.entries.size(); ++table) {
    out.line("table_{}[key] = {};", table, scalar_name(tables.entries[table]));
  }
  out.line("}}");
  if (target.group_size > 1) out.line("barrier(CLK_LOCAL_MEM_FENCE);");
}

// A tile's last blocks may reach past its edge. What they compute there is not copied out.
void write_blocks(Text& out, const std::vector<Port>& ports, const Schedule& schedule,
                  const Target& target) {
  const BlockShape block = schedule.block;
  if (target.group_size == 1) {
    out.line("for (int i = 0; i < height; i += {}) {{", block.rows);
    out.line("#pragma nounroll");
    out.line("for (int j = 0; j < width; j += {}) {{", block.lanes);
  } else {
    out.line("const int across = (width + {}) / {};", block.lanes - 1, block.lanes);
    out.line("for (int n = get_local_id(0); n < count * across; n += {}) {{", target.group_size);
    out.line("const int i = n / across * {}, j = n % across * {};", block.rows, block.lanes);
  }
  out.line("const int x = top + i, y = left + j;");
  for (const auto& [name, window, is_input] : ports) {
    const Expr in_tile = named("i") * integer(window.step(0) * schedule.pitch(window)) +
                         named("j") * integer(window.step(1));
    out.line("{} {}{} *{} = {};", block.tiled ? "__local" : "__global", is_input ? "const " : "",
             device_name(window.matrix->type), name,
             block.tiled ? fmt::format("&{}_tile[{}]", name, device_text(in_tile))
                         : address_of(window, {counter(0), counter(1)}));
  }
  for (const std::string& line : schedule.code.lines) out.line("{}", line);
  out.line("}}");
  if (target.group_size == 1) out.line("}}");
}

}  // namespace

void write_interior_kernel(Text& out, const std::string& name, const Plan& plan,
                           const Target& target) {
  const Schedule& schedule = *plan.schedule;
  const BlockShape block = schedule.block;
  std::vector<Port> ports;
  ports.reserve(schedule.interior.inputs.size() + schedule.interior.outputs.size());
  for (const auto& [number, window] : schedule.interior.inputs) {
    ports.push_back({fmt::format("in_{}", number), window, true});
  }
  for (const auto& [number, window] : schedule.interior.outputs) {
    ports.push_back({fmt::format("out_{}", number), window, false});
  }

  begin_kernel(out, name, plan.loop, block.lanes, target);
  for (const Port& port : ports) {
    const Matrix& matrix = *port.window.matrix;
    const int64_t pitch = schedule.pitch(port.window);
    if (block.tiled) {
      out.line("__local {} {}_tile[{} * {}] __attribute__((aligned({})));",
               device_name(matrix.type), port.name, port.window.span(0, schedule.tile_rows), pitch,
               2 * block.lanes * size_of(matrix.type));
    }
    out.line("const int {}_pitch = {};", port.name,
             device_text(block.tiled ? integer(pitch) : matrix.extents[1]));
  }
  for (size_t table = 0; schedule.tables && table < schedule.tables->entries.size(); ++table) {
    out.line("__local {} table_{}[{}];", device_name(schedule.tables->entries[table]->type), table,
             schedule.tables->size);
  }
  for (const std::string& line : schedule.code.before_loop) out.line("{}", line);
  out.line("const int rows = inner.y - inner.x, columns = inner.w - inner.z;");
  if (schedule.tables) fill_tables(out, *schedule.tables, target);
  out.line("const int bands = (rows + {}) / {}, strips = (columns + {}) / {};", block.rows - 1,
           block.rows, schedule.tile_columns - 1, schedule.tile_columns);
  out.line("const int strip_width = ((columns - 1) / strips / {0} + 1) * {0};", block.lanes);
  out.line("const int last = share_of(bands * strips, 1);");
  out.line("for (int next = share_of(bands * strips, 0), count; next < last; next += count) {{");
  out.line("const int strip = next / bands, band = next - strip * bands;");
  out.line("count = min(min(last - next, bands - band), {});", schedule.tile_rows / block.rows);
  out.line("const int top = inner.x + band * {}, left = inner.z + strip * strip_width;",
           block.rows);
  out.line("const int height = min(count * {}, inner.y - top);", block.rows);
  out.line("const int width = min(strip_width, inner.w - left);");
  if (block.tiled) copy_tiles(out, ports, true);
  write_blocks(out, ports, schedule, target);
  if (block.tiled && target.group_size > 1) out.line("barrier(CLK_LOCAL_MEM_FENCE);");
  if (block.tiled) copy_tiles(out, ports, false);
  out.line("}}");
  end_kernel(out, plan.loop, block.lanes);
}

}  // namespace paag::parac
