#include "compiler/parac/emit/device_code.h"

#include <algorithm>

#include "compiler/parac/ir/c_text.h"
#include "embedded/parac_device.cl.h"

namespace paag::parac {
namespace {

// What a block needs from the host, as parameters or as arguments.
std::vector<std::string> context_of(const Block& block, bool declare) {
  const Uses uses(block);
  std::vector<std::string> list;
  list.reserve(uses.matrices.size() + uses.uniforms.size() + 1);
  for (const Matrix* matrix : uses.matrices) {
    list.push_back(declare ? fmt::format("__global {}{} *restrict {}",
                                         uses.written.contains(matrix) ? "" : "const ",
                                         device_name(matrix->type), matrix->name)
                           : matrix->name);
  }
  for (const Expr uniform : uses.uniforms) {
    list.push_back(declare ? fmt::format("{} {}", device_name(uniform->type), uniform->name)
                           : uniform->name);
  }
  list.emplace_back(declare ? "__global int *fault" : "fault");
  return list;
}

class CheckedWriter {
 public:
  CheckedWriter(Text& out, std::vector<const Matrix*>& checked) : out_(out), checked_(checked) {}

  void write(const std::string& name, const Loop& loop, const Target& target) {
    for (const Function* function : Uses(loop.body).functions) {
      if (!contexts_.contains(function)) define_split(*function);
    }
    reduction_ = loop.reduction;
    std::vector<std::string> parameters{"int x", "int y"};
    if (reduction_) parameters.push_back(fmt::format("{} *total", device_name(reduction_->type)));
    define("void", name + "_iteration", parameters, {.name = name, .body = loop.body});

    begin_kernel(out_, name + "_checked", loop, 1, target);
    out_.line("const int count = frame_size(range, inner), items = get_global_size(0);");
    out_.line("const int run = {};",
              target.group_size > 1 ? "1" : "clamp(count / (4 * items), 1, 256)");
    out_.line("for (int first = get_global_id(0) * run; first < count; first += items * run) {{");
    out_.line("int x = 0, y = 0, row_end = 0;");
    out_.line("for (int n = first; n < min(first + run, count); n++, y++) {{");
    out_.line("if (y == row_end) row_end = find_in_frame(n, range, inner, &x, &y);");
    out_.line("{}_iteration(x, y, {}{});", name, reduction_ ? "&total, " : "",
              fmt::join(context_of(loop.body, false), ", "));
    out_.line("}}");
    out_.line("}}");
    end_kernel(out_, loop, 1);
  }

 private:
  // What a function does at a border is rare, and long. It gets a function of its own.
  void define_split(const Function& whole) {
    std::vector<std::string> parameters;
    parameters.reserve(whole.parameters.size());
    for (const Expr parameter : whole.parameters) {
      parameters.push_back(fmt::format("{} {}", device_name(parameter->type), parameter->name));
    }
    Function usual{whole.name, whole.type, whole.parameters};
    Expr at_border = integer(0);
    for (const Statement& statement : whole.body) {
      if (statement.at_border) {
        at_border = either(at_border, statement.value);
      } else {
        usual.body.push_back(statement);
      }
    }
    const char* type = device_name(whole.type);
    if (usual.body.size() < whole.body.size()) {
      Function& rare = rare_parts_.emplace_back(whole);
      rare.name += "_at_border";
      contexts_[&rare] = context_of(rare.body, false);
      define(fmt::format("__attribute__((noinline)) {}", type), rare.name, parameters, rare);
      const Block detour{{Statement::Return, {}, call(rare, whole.parameters)}};
      usual.body.insert(usual.body.begin(), {Statement::If, {}, at_border, detour});
    }
    contexts_[&whole] = context_of(usual.body, false);
    define(fmt::format("inline {}", type), usual.name, parameters, usual);
  }

  void define(const std::string& result, const std::string& name,
              std::vector<std::string> parameters, const Function& function) {
    for (std::string& more : context_of(function.body, true)) parameters.push_back(std::move(more));
    out_.line("static {} {}({}) {{", result, name, fmt::join(parameters, ", "));
    std::set<Expr> nodes;
    for_each_statement(function.body, [&](const Statement& statement) {
      for (const Expr part : {statement.target, statement.value}) {
        if (part) collect(part, nodes);
      }
    });
    for (const Expr parameter : function.parameters) nodes.erase(parameter);
    std::set<const Matrix*> declared;
    for (const Expr node : nodes) {
      if (node->op == Op::Local) out_.line("{} {} = 0;", device_name(node->type), node->name);
      if (node->op == Op::Load && node->matrix->is_private() &&
          declared.insert(node->matrix).second) {
        out_.line("{} {}[{}];", device_name(node->type), node->matrix->name,
                  size_text(*node->matrix));
      }
    }
    block(function.body);
    out_.line("}}");
    out_.line("");
  }

  static std::string size_text(const Matrix& matrix) {
    return device_text(matrix.extents[0] * matrix.extents[1]);
  }

  std::string access(Expr load) {
    const Matrix& matrix = *load->matrix;
    auto known = std::ranges::find(checked_, &matrix);
    if (known == checked_.end()) known = checked_.insert(known, &matrix);
    const auto number = known - checked_.begin();
    const std::string row = text(load[0]);
    const std::string column = text(load[1]);
    return fmt::format("{}[index_of({}, {}, {}, {}, {}, {}, fault)]", matrix.name, row, column,
                       device_text(matrix.extents[0]), device_text(matrix.extents[1]), number,
                       load->operands.size() > 2 ? text(load[2]) : std::to_string(load->line));
  }

  std::string text(Expr value) {
    return device_text(value, [&](Expr part) -> std::string {
      if (part->op == Op::Load) return access(part);
      if (part->op != Op::Call) return "";
      std::vector<std::string> arguments;
      for (const Expr argument : part->operands) arguments.push_back(text(argument));
      for (const std::string& more : contexts_.at(part->function)) arguments.push_back(more);
      return fmt::format("{}({})", part->function->name, fmt::join(arguments, ", "));
    });
  }

  void block(const Block& statements) {
    for (const Statement& one : statements) statement(one);
  }

  void statement(const Statement& statement) {
    const std::string value = statement.value ? text(statement.value) : "";
    switch (statement.kind) {
      case Statement::Assign:
      case Statement::Store:
        return out_.line("{} = {};", text(statement.target), value);
      case Statement::AtomicAdd:
        return out_.line("atomic_add(&{}, {});", text(statement.target), value);
      case Statement::Clear:
        return out_.line("for (int i = 0; i < {}; i++) {}[i] = 0;",
                         size_text(*statement.target->matrix), statement.target->matrix->name);
      case Statement::Reduce:
        out_.line("const {} term = {};", device_name(reduction_->type), value);
        return out_.line("*total = {};", reduction_text(*reduction_, "*total", "term"));
      case Statement::Require:
        return out_.line("if (!({})) report(0, 0, 0, 0, -1, {}, fault);", value, statement.line);
      case Statement::If:
        out_.line("if ({}) {{", value);
        block(statement.body);
        if (!statement.otherwise.empty()) out_.line("}} else {{");
        block(statement.otherwise);
        return out_.line("}}");
      case Statement::Repeat:
        out_.line("for (;;) {{");
        block(statement.body);
        return out_.line("}}");
      case Statement::Break:
        return out_.line("break;");
      case Statement::Continue:
        return out_.line("continue;");
      case Statement::Return:
        return out_.line("return{}{};", value.empty() ? "" : " ", value);
    }
  }

  Text& out_;
  std::vector<const Matrix*>& checked_;
  std::map<const Function*, std::vector<std::string>> contexts_;
  std::deque<Function> rare_parts_;
  std::optional<Reduction> reduction_;
};

}  // namespace

std::string loop_name(const std::vector<Plan>& plans, size_t index) {
  const int line = plans[index].loop.line;
  size_t earlier = 0;
  for (size_t other = 0; other < index; ++other) earlier += plans[other].loop.line == line ? 1 : 0;
  return earlier == 0 ? fmt::format("line{}", line) : fmt::format("line{}x{}", line, earlier + 1);
}

void begin_kernel(Text& out, const std::string& name, const Loop& loop, int lanes,
                  const Target& target) {
  std::vector<std::string> parameters = context_of(loop.body, true);
  parameters.emplace_back("int4 range, int4 inner");
  if (loop.reduction) {
    parameters.push_back(fmt::format("__global {} *totals", device_name(loop.reduction->type)));
  }
  out.line("__kernel __attribute__((reqd_work_group_size({}, 1, 1)))", target.group_size);
  out.line("void {}({}) {{", name, fmt::join(parameters, ", "));
  if (loop.reduction) {
    out.line("{} total = {};", vector_name(loop.reduction->type, lanes),
             device_text(loop.reduction->identity()));
  }
}

void end_kernel(Text& out, const Loop& loop, int lanes) {
  if (loop.reduction) {
    const std::string own = "totals[get_global_id(0)]";
    std::string all = own;
    for (int lane = 0; lane < lanes; ++lane) {
      all = reduction_text(*loop.reduction, all, lane_of("total", lane, lanes));
    }
    out.line("{} = {};", own, all);
  }
  out.line("}}");
  out.line("");
}

DeviceCode write_device_code(const std::vector<Plan>& plans, const Target& target) {
  DeviceCode code;
  Text out;
  CheckedWriter checked(out, code.checked);
  for (size_t index = 0; index < plans.size(); ++index) {
    const Plan& plan = plans[index];
    const std::string name = loop_name(plans, index);
    out.line("// Line {}: {}.", plan.loop.line, describe(plan));
    out.line("");
    checked.write(name, plan.loop, target);
    if (plan.schedule) write_interior_kernel(out, name + "_interior", plan, target);
  }
  code.text = fmt::format("{}\n{}", kParacDevice, out.all());
  return code;
}

}  // namespace paag::parac
