// Runs one iteration with symbols for the counters: calls are inlined, serial loops unrolled, and
// branches on data become selections.

#include "compiler/parac/optimise/interior.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace paag::parac {
namespace {

constexpr int kMostSteps = 30'000;
constexpr size_t kMostOperations = 1500;
constexpr int64_t kWidestWindow = 64;
constexpr int64_t kLongestColumnStep = 8;
constexpr int64_t kFewestIterations = 4;  // of a range whose length is not constant

class Explorer {
 public:
  explicit Explorer(const Loop& loop) : loop_(loop), region_(loop), uses_(loop.body) {}

  Interior explore() {
    run(loop_.body);
    Interior interior{{region_.begin(0), region_.begin(1)},
                      {region_.end(0), region_.end(1)},
                      region_.condition(),
                      {},
                      {},
                      {},
                      reduced_};
    std::set<Expr> live;
    if (reduced_) collect(reduced_, live);
    for (const auto& [place, value] : state_.values) {
      if (place->op != Op::Tap) continue;
      interior.stores[place] = value;
      cover(interior.outputs, place);
      collect(value, live);
    }
    if (live.empty()) throw NoInterior{"it has no result"};
    if (live.size() > kMostOperations) throw NoInterior{"its body is too long"};
    for (const auto& [number, output] : interior.outputs) check_output(interior, number, output);
    for (const Expr node : live) {
      if (node->op != Op::Tap) continue;
      cover(interior.inputs, node);
      const auto output = interior.outputs.find(node->integer);
      if (output != interior.outputs.end()) check_input(node, output->second);
    }
    return interior;
  }

 private:
  enum class Flow : uint8_t { Next, Break, Continue, Return };

  struct State {
    std::map<Expr, Expr> values;  // of locals, of private elements and of taps that were written
    Expr left = integer(0);       // whether the iteration or function has returned
    Expr result;
  };

  void cover(std::map<int64_t, Window>& windows, Expr tap) const {
    const auto [entry, is_new] = windows.emplace(tap->integer, windows_[tap->integer]);
    for (const int axis : {0, 1}) {
      Interval& offsets = entry->second.offsets[axis];
      const int64_t offset = tap[axis]->integer;
      if (is_new) offsets = {offset, offset};
      offsets = {std::min(offsets.least, offset), std::max(offsets.most, offset)};
    }
  }

  void check_output(const Interior& interior, int64_t number, const Window& output) const {
    const std::string& title = output.matrix->title;
    const auto same_matrix = [&](const Window& other) { return other.matrix == output.matrix; };
    const auto cells = std::ranges::count_if(
        interior.stores, [&](const auto& store) { return store.first->integer == number; });
    const int64_t rows = loop_.has_one_row() ? output.span(0, 1) : output.step(0);
    if (std::ranges::count_if(windows_, same_matrix) != 1 || output.span(0, 1) != rows ||
        output.span(1, 1) != output.step(1) || cells != rows * output.step(1)) {
      throw NoInterior{fmt::format("its writes do not tile '{}'", title)};
    }
  }

  // Of a matrix that the loop also writes.
  void check_input(Expr tap, const Window& output) const {
    bool own = true;
    bool certain = !stores_on_condition_;  // else they may keep clear, as on a chequerboard
    for (const int axis : {0, 1}) {
      const Interval cell = output.offsets[axis];
      const int64_t gap = std::max(cell.least - tap[axis]->integer, tap[axis]->integer - cell.most);
      if (gap <= 0) continue;
      own = false;
      const Affine length = affine(loop_.end[axis]).plus(affine(loop_.begin[axis]), -1);
      const int64_t iterations = length.is_constant() ? length.constant : kFewestIterations;
      certain = certain && gap <= output.step(axis) * (iterations - 1);
    }
    if (own) return;
    const std::string& title = output.matrix->title;
    if (!certain)
      throw NoInterior{fmt::format("it reads and writes different parts of '{}'", title)};
    throw Refusal(
        fmt::format("iterations run in any order, but these read elements of '{}' that "
                    "others write; write to another matrix",
                    title));
  }

  Flow run(const Block& block) {
    for (const Statement& statement : block) {
      const Flow flow = run(statement);
      if (flow != Flow::Next) return flow;
    }
    return Flow::Next;
  }

  Flow run(const Statement& statement) {
    switch (statement.kind) {
      case Statement::Assign:
        state_.values[statement.target] = evaluate(statement.value);
        return Flow::Next;
      case Statement::Store:
        store(statement);
        return Flow::Next;
      case Statement::AtomicAdd:
        throw NoInterior{"it updates shared elements"};
      case Statement::Clear:
        std::erase_if(state_.values, [&](const auto& entry) {
          return entry.first->matrix == statement.target->matrix;
        });
        return Flow::Next;
      case Statement::Reduce:
        reduced_ = evaluate(statement.value);
        return Flow::Next;
      case Statement::Require:
        if (!evaluate(statement.value)->uniform) throw NoInterior{"a slice's length varies"};
        region_.assume(evaluate(statement.value));
        return Flow::Next;
      case Statement::If:
        return branch(statement);
      case Statement::Repeat:
        for (;; count_step()) {
          const Flow flow = run(statement.body);
          if (flow == Flow::Break) return Flow::Next;
          if (flow == Flow::Return) return flow;
        }
      case Statement::Break:
        return Flow::Break;
      case Statement::Continue:
        return Flow::Continue;
      default:
        if (statement.value)
          state_.result = merged(state_.left, state_.result, evaluate(statement.value));
        state_.left = integer(1);
        return Flow::Return;
    }
  }

  void store(const Statement& statement) {
    const Expr value = evaluate(statement.value);
    const Expr place = place_of(statement.target);
    if (place->op != Op::Tap && !place->matrix->is_private()) {
      throw NoInterior{
          fmt::format("all iterations write one element of '{}'", place->matrix->title)};
    }
    stores_on_condition_ |= place->op == Op::Tap && !is_constant(state_.left);
    const Expr next = select(state_.left, value_of(state_, place), value);
    state_.values[place] = next;
  }

  static Expr merged(Expr condition, Expr yes, Expr no) {
    return yes && no ? select(condition, yes, no) : yes ? yes : no;
  }

  Flow branch(const Statement& statement) {
    if (statement.at_border) {
      const Expr test = statement.value;
      const Affine excess = affine(evaluate(test[0])).plus(affine(evaluate(test[1])), -1);
      region_.assume_not_negative(excess.plus(test->op == Op::Less ? 0 : -1));
      return Flow::Next;
    }
    const Expr condition = evaluate(statement.value);
    if (is_constant(condition)) {
      return run(condition->integer != 0 ? statement.body : statement.otherwise);
    }
    count_step(static_cast<int>(state_.values.size() / 16));
    State yes = state_;
    const Flow second = run(statement.otherwise);
    std::swap(state_, yes);
    const State no = std::move(yes);
    const Flow first = run(statement.body);
    for (const Flow flow : {first, second}) {
      if (flow == Flow::Break || flow == Flow::Continue) {
        throw NoInterior{"the turns of a serial loop in it are not constant"};
      }
    }
    for (const auto& [place, value] : no.values) {
      stores_on_condition_ |= place->op == Op::Tap && !state_.values.contains(place);
      state_.values.emplace(place, value_of(state_, place));
    }
    for (auto& [place, value] : state_.values) {
      stores_on_condition_ |= place->op == Op::Tap && !no.values.contains(place);
      value = select(condition, value, value_of(no, place));
    }
    state_.result = merged(condition, state_.result, no.result);
    state_.left = select(condition, state_.left, no.left);
    return is_integer(state_.left, 1) ? Flow::Return : Flow::Next;
  }

  static Expr value_of(const State& state, Expr place) {
    if (const auto known = state.values.find(place); known != state.values.end()) {
      return known->second;
    }
    const bool own =
        place->op == Op::Local || (place->op == Op::Load && place->matrix->is_private());
    return own ? integer(0, place->type) : place;
  }

  static Affine affine(Expr subscript) {
    const std::optional<Affine> sum = Affine::of(subscript);
    if (!sum) throw NoInterior{"a subscript is not a multiple of an index plus a fixed offset"};
    return *sum;
  }

  // A tap; or for an element that all iterations share, or a private one, a load.
  Expr place_of(Expr access) {
    const Matrix& matrix = *access->matrix;
    std::array<Affine, 2> at{affine(evaluate(access[0])), affine(evaluate(access[1]))};
    for (const int axis : {0, 1}) {
      region_.assume_not_negative(at[axis]);
      region_.assume_not_negative(affine(matrix.extents[axis]).plus(at[axis], -1).plus(-1));
    }
    const bool fixed = matrix.is_private() ? at[0].is_constant() && at[1].is_constant()
                                           : !uses_.written.contains(&matrix);
    if (fixed && at[0].is_uniform() && at[1].is_uniform()) {
      return load(matrix, {at[0].origin(), at[1].origin()}, 0);
    }
    if (matrix.is_private() || !at[0].follows_only(0) || !at[1].follows_only(1) ||
        at[0].steps[0] < 0 || at[0].steps[0] > kWidestWindow || at[1].steps[1] < 1 ||
        at[1].steps[1] > kLongestColumnStep) {
      throw NoInterior{fmt::format("it does not go along the rows of '{}'", matrix.title)};
    }
    auto window = std::ranges::find_if(windows_, [&](const Window& known) {
      return known.matrix == &matrix && std::ranges::equal(known.base, at, is_close);
    });
    if (window == windows_.end()) window = windows_.insert(window, {&matrix, at});
    const auto offset = [&](int axis) {
      return integer(at[axis].constant - window->base[axis].constant);
    };
    return make({.op = Op::Tap,
                 .type = matrix.type,
                 .operands = {offset(0), offset(1)},
                 .integer = window - windows_.begin()});
  }

  static bool is_close(const Affine& a, const Affine& b) {
    return a.parallel_to(b) && std::abs(a.constant - b.constant) <= kWidestWindow;
  }

  void count_step(int steps = 1) {
    if ((steps_ += steps) > kMostSteps) throw NoInterior{"its body is too long"};
  }

  Expr inlined(Expr call) {
    std::vector<Expr> arguments = call->operands;
    for (Expr& argument : arguments) argument = evaluate(argument);
    for (size_t i = 0; i < arguments.size(); ++i) {
      state_.values[call->function->parameters[i]] = arguments[i];
    }
    const Expr left = std::exchange(state_.left, integer(0));
    const Expr result = std::exchange(state_.result, Expr());
    run(call->function->body);
    state_.left = left;
    return std::exchange(state_.result, result);
  }

  Expr evaluate(Expr value) {
    count_step();
    if (value->op == Op::Local) return value_of(state_, value);
    if (value->op == Op::Load) return value_of(state_, place_of(value));
    if (value->op == Op::Call) return inlined(value);
    std::vector<Expr> in = value->operands;
    for (Expr& operand : in) {
      operand = evaluate(operand);
      if (value->op == Op::Select && is_constant(in[0])) {
        return evaluate(value[in[0]->integer != 0 ? 1 : 2]);
      }
    }
    if (is_comparison(value->op)) {
      if (const auto holds = region_.decide(value->op, in[0], in[1])) return integer(*holds);
    } else if ((value->op == Op::Divide || value->op == Op::Remainder) && !is_float(value->type)) {
      // Both arms of a selection are computed, and so are the lanes past a tile's edge.
      if (in[1]->range.least <= 0) in[1] = select(in[1], in[1], integer(1, value->type));
    } else if (value->op == Op::Min || value->op == Op::Max) {
      if (const auto less = region_.decide(Op::Less, in[0], in[1])) {
        return in[*less == (value->op == Op::Min) ? 0 : 1];
      }
    }
    return with_operands(value, std::move(in));
  }

  const Loop& loop_;
  Region region_;
  Uses uses_;
  State state_;
  std::vector<Window> windows_;
  Expr reduced_;
  bool stores_on_condition_ = false;
  int steps_ = 0;
};

}  // namespace

Interior find_interior(const Loop& loop) { return Explorer(loop).explore(); }

}  // namespace paag::parac
