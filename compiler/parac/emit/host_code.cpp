#include "compiler/parac/emit/host_code.h"

#include <algorithm>

#include "compiler/parac/ir/c_text.h"

namespace paag::parac {
namespace {

// Inside a launching function, a uniform is a parameter.
std::string parameter_text(Expr value) {
  return host_text(Rewriter([](Expr node) {
    return node->op == Op::Uniform ? make({.op = Op::Local, .type = node->type, .name = node->name})
                                   : node;
  })(value));
}

std::string rectangle(Point begin, Point end) {
  return fmt::format("{{{}, {}, {}, {}}}", parameter_text(begin[0]), parameter_text(end[0]),
                     parameter_text(begin[1]), parameter_text(end[1]));
}

void write_program_description(Text& out, const std::string& file_name, const DeviceCode& device,
                               const Target& target) {
  out.line("static const ParacName parac_names[] = {{");
  for (const Matrix* matrix : device.checked) {
    out.line("{{{}, {}}},", string_literal(matrix->title), matrix->is_vector ? 1 : 0);
  }
  out.line("{{NULL, 0}}");
  out.line("}};");
  out.line("static const ParacProgram parac_program = {{");
  out.line("{}, parac_names, {}, {},", string_literal(file_name), target.group_size,
           target.groups_per_unit);
  std::string_view rest = device.text;
  while (!rest.empty()) {
    const size_t length = rest.find('\n') + 1;
    out.line("{}", string_literal(rest.substr(0, length)));
    rest.remove_prefix(length);
  }
  out.line("}};");
}

void write_result(Text& out, const Reduction& reduction) {
  const char* type = host_name(reduction.type);
  out.line("{} total = {};", type, host_text(reduction.identity()));
  out.line("{} *totals = parac_reduce(&loop, &total, sizeof total);", type);
  out.line("for (size_t i = 0; i < parac.items; i++) total = {};",
           reduction.op == Op::Add   ? "total + totals[i]"
           : reduction.op == Op::Min ? "PARAC_MIN(total, totals[i])"
                                     : "PARAC_MAX(total, totals[i])");
  out.line("free(totals);");
  out.line("return total;");
}

// Gives the call to it.
std::string write_launcher(Text& out, const std::string& name, const Plan& plan, bool more_follow) {
  const Loop& loop = plan.loop;
  const Uses uses(loop.body);
  Uses with_range = uses;
  for (const Expr bound : {loop.begin[0], loop.begin[1], loop.end[0], loop.end[1]}) {
    with_range.add(bound);
  }
  std::vector<std::string> parameters;
  std::vector<std::string> arguments;
  for (const Matrix* matrix : uses.matrices) {
    parameters.push_back("const void *" + matrix->name);
    arguments.push_back(matrix->host);
  }
  for (const Expr uniform : with_range.uniforms) {
    parameters.push_back(fmt::format("{} {}", host_name(uniform->type), uniform->name));
    arguments.push_back(uniform->host);
  }
  if (parameters.empty()) parameters.emplace_back("void");
  out.line("");
  out.line("static {} parac_{}({}) {{", loop.reduction ? host_name(loop.reduction->type) : "void",
           name, fmt::join(parameters, ", "));
  out.line("const ParacMatrix matrices[] = {{");
  for (const Matrix* matrix : uses.matrices) {
    const bool written = uses.written.contains(matrix);
    out.line("{{{}, {}, {}, {}, {}, {}}},", string_literal(matrix->title), matrix->name,
             parameter_text(matrix->extents[0]), parameter_text(matrix->extents[1]),
             size_of(matrix->type),
             !written                              ? "PARAC_READ"
             : loop.fused_outputs.contains(matrix) ? "PARAC_FUSED"
                                                   : "PARAC_WRITTEN");
  }
  out.line("{{0}}");
  out.line("}};");
  std::string scalars;
  for (const Expr uniform : uses.uniforms)
    scalars += fmt::format("{{&{0}, sizeof {0}}}, ", uniform->name);
  out.line("const ParacScalar scalars[] = {{{}{{0}}}};", scalars);
  out.line("const ParacLoop loop = {{");
  out.line(".program = &parac_program, .line = {}, .matrices = matrices, .scalars = scalars,",
           loop.line);
  out.line(".checked = \"{}_checked\", .range = {},", name, rectangle(loop.begin, loop.end));
  if (plan.schedule) {
    const Schedule& schedule = *plan.schedule;
    const Interior& interior = schedule.interior;
    const bool whole_blocks = !schedule.block.tiled || loop.reduction;
    const std::string condition =
        is_integer(interior.condition, 1)
            ? ""
            : fmt::format("!({}) ? NULL : ", parameter_text(interior.condition));
    out.line(".interior = {}\"{}_interior\", .multiple = {{{}, {}}},", condition, name,
             whole_blocks ? schedule.block.rows : 1, whole_blocks ? schedule.block.lanes : 1);
    out.line(".inner = {},", rectangle(interior.begin, interior.end));
  }
  out.line("}};");
  if (loop.reduction) {
    write_result(out, *loop.reduction);
  } else {
    out.line("parac_run(&loop, NULL);");
    if (!more_follow) out.line("parac_finish();");
  }
  out.line("}}");
  return fmt::format("parac_{}({})", name, fmt::join(arguments, ", "));
}

// Each line keeps its number.
std::string edited(std::string_view source, const std::vector<Edit>& edits) {
  // At one place an insertion comes first, and then the widest edit, which covers those within it.
  // A macro that uses its argument twice asks for the same edit twice.
  std::map<std::pair<size_t, size_t>, Edit> ordered;
  for (const Edit& edit : edits) {
    ordered.emplace(std::pair(edit.begin, edit.end == edit.begin ? 0 : SIZE_MAX - edit.end), edit);
  }
  std::string text;
  size_t done = source.starts_with("\xEF\xBB\xBF") ? 3 : 0;
  for (const auto& [place, edit] : ordered) {
    if (edit.begin < done) continue;
    text += source.substr(done, edit.begin - done);
    text += edit.text;
    text.append(std::ranges::count(source.substr(edit.begin, edit.end - edit.begin), '\n'), '\n');
    done = edit.end;
  }
  text += source.substr(done);
  std::erase(text, '\r');
  return text;
}

}  // namespace

std::string write_host_code(std::string_view source, const std::string& file_name,
                            const std::string& preamble, const Program& program,
                            const std::vector<Plan>& plans, const DeviceCode& device,
                            const Target& target) {
  Text out;
  out.line("#include \"parac_runtime.h\"");
  out.line("");
  if (!plans.empty()) write_program_description(out, file_name, device, target);
  std::vector<Edit> edits = program.edits;
  for (const Loop& loop : program.loops) edits[loop.edit].text.insert(0, "(void)0");
  for (size_t index = 0; index < plans.size(); ++index) {
    const bool more_follow = index + 1 < plans.size() && plans[index + 1].loop.follows_loop;
    const size_t edit = plans[index].loop.edit;
    edits[edit].text = write_launcher(out, loop_name(plans, index), plans[index], more_follow) +
                       program.edits[edit].text;
  }
  return fmt::format("{}\n{}#line 1 {}\n{}", out.all(), preamble, string_literal(file_name),
                     edited(source, edits));
}

}  // namespace paag::parac
