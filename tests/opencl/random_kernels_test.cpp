// Random kernels with barriers, against a group whose items take each statement in lock step.

#include <cstdlib>
#include <functional>
#include <random>

#include "tests/opencl/harness.h"

namespace paag::opencl_test {
namespace {

// v0 to v3 may differ between items and u0 and u1 may not. p is a private array.
struct Item {
  cl_uint id = 0;
  cl_uint local_id = 0;
  std::array<cl_uint, 6> variables{};
  std::array<cl_uint, 4> p{};
  bool has_returned = false;
};
constexpr std::array kVariableNames{"v0", "v1", "v2", "v3", "u0", "u1"};
constexpr cl_uint kColumnStride = 256;

using Items = std::vector<Item*>;

template <class Meaning>
struct Phrase {
  std::string text;
  std::function<Meaning> meaning;
};
using Expression = Phrase<cl_uint(const Item&)>;
using Statement = Phrase<void(const Items&, Words& local)>;

Items those(Items items, const std::function<bool(Item&)>& is_chosen) {
  std::erase_if(items, [&](Item* item) { return item->has_returned || !is_chosen(*item); });
  return items;
}

class Author {
 public:
  explicit Author(unsigned seed) : random_(seed), may_return_(seed % 2 == 0) {}

  // `together`: all items that have not returned come here, so it may hold barriers.
  Statement block(int depth, bool together) {
    std::string text = "{\n";
    std::vector<Statement> parts;
    for (int left = depth == 0 ? 6 : 1 + pick(3); left > 0; --left) {
      text += parts.emplace_back(statement(depth, together)).text + "\n";
    }
    return {text + "}", [parts](const Items& items, Words& local) {
              for (const Statement& part : parts) {
                part.meaning(those(items, [](Item&) { return true; }), local);
              }
            }};
  }

 private:
  int pick(int choices) { return static_cast<int>(random_() % choices); }

  Expression expression(bool shared, int depth = 0) {
    if (depth < 2 && pick(3) != 0) {
      const Expression a = expression(shared, depth + 1);
      const Expression b = expression(shared, depth + 1);
      const char sign = "+*^-"[pick(4)];
      return {"(" + a.text + sign + b.text + ")", [=](const Item& item) {
                const cl_uint x = a.meaning(item), y = b.meaning(item);
                return sign == '+' ? x + y : sign == '*' ? x * y : sign == '^' ? x ^ y : x - y;
              }};
    }
    const int leaf = shared ? 4 + pick(3) : pick(9);
    const cl_uint number = pick(100);
    if (leaf == 6) return {std::to_string(number) + "u", [=](const Item&) { return number; }};
    if (leaf == 7) return {"me", [](const Item& item) { return item.local_id; }};
    if (leaf == 8)
      return {"p[v0 % 4]", [](const Item& item) { return item.p[item.variables[0] % 4]; }};
    return {kVariableNames[leaf], [=](const Item& item) { return item.variables[leaf]; }};
  }

  static Statement for_each(std::string text, const std::function<void(Item&)>& step) {
    return {std::move(text), [step](const Items& items, Words&) {
              for (Item* item : items) step(*item);
            }};
  }

  Statement statement(int depth, bool together) {
    const bool shared = together && pick(3) != 0;
    const int kind = pick(depth < 3 ? 10 : 6);
    const int to = kind == 0 && shared ? 4 + pick(2) : pick(4);
    const std::string name = kVariableNames[to];
    const Expression e = expression(shared && (kind == 0 || kind > 4));
    if (kind == 1) {
      return for_each("p[" + name + " % 4] = " + e.text + ";",
                      [=](Item& item) { item.p[item.variables[to] % 4] = e.meaning(item); });
    }
    if (kind == 2 && may_return_) {
      return for_each("if (" + e.text + " % 11 == 3) END;",
                      [=](Item& item) { item.has_returned = e.meaning(item) % 11 == 3; });
    }
    if ((kind == 3 || kind == 4) && together) return exchange(to, e);
    if (kind == 5) {
      return for_each("for (uint i = 0, n = " + e.text + " % 32; i < n; i++) " + name + " = " +
                          name + " * 3 + in[i * stride + id];",
                      [=](Item& item) {
                        for (cl_uint i = 0, n = e.meaning(item) % 32; i < n; ++i) {
                          item.variables[to] = item.variables[to] * 3 + i * kColumnStride + item.id;
                        }
                      });
    }
    if (kind >= 8) return loop(e, block(depth + 1, shared));
    if (kind >= 6) {
      const Statement yes = block(depth + 1, shared);
      return choice(e, yes, block(depth + 1, shared));
    }
    return for_each(name + " += " + e.text + ";",
                    [=](Item& item) { item.variables[to] += e.meaning(item); });
  }

  static Statement exchange(int to, const Expression& e) {
    return {"t[me] = " + e.text + "; MEET; " + kVariableNames[to] + " += t[(me + 1) % size]; MEET;",
            [=](const Items& items, Words& local) {
              for (Item* item : items) local[item->local_id] = e.meaning(*item);
              for (Item* item : items)
                item->variables[to] += local[(item->local_id + 1) % local.size()];
            }};
  }

  static Statement choice(const Expression& e, const Statement& yes, const Statement& no) {
    return {"if (" + e.text + " % 3) " + yes.text + " else " + no.text,
            [=](const Items& items, Words& local) {
              const Items rest = those(items, [&](Item& item) { return e.meaning(item) % 3 == 0; });
              yes.meaning(those(items, [&](Item& item) { return e.meaning(item) % 3 != 0; }),
                          local);
              no.meaning(rest, local);
            }};
  }

  static Statement loop(const Expression& e, const Statement& body) {
    return {"for (uint left = " + e.text + " % 4; left > 0; left--) " + body.text,
            [=](const Items& items, Words& local) {
              std::array<Items, 3> turns;
              for (cl_uint turn = 0; turn < turns.size(); ++turn) {
                turns[turn] = those(items, [&](Item& item) { return e.meaning(item) % 4 > turn; });
              }
              for (const Items& turn : turns) body.meaning(turn, local);
            }};
  }

  std::mt19937 random_;
  bool may_return_;
};

constexpr const char* kStart = R"(
    #define MEET barrier(CLK_LOCAL_MEM_FENCE)
    #define END { out[id] = v0 + 3 * v1 + 5 * v2 + 7 * v3 + 9 * u0 + 11 * u1 + p[v1 % 4]; return; }
    kernel void k(global const uint* in, global uint* out, local uint* t, uint u1, uint stride) {
      uint id = get_global_id(0), me = get_local_id(0), size = get_local_size(0);
      uint v0 = id, v1 = in[id] * 7, v2 = 2, v3 = me, u0 = get_group_id(0), p[4] = {1, 2, 3, 4};
      t[me] = 0; MEET;
)";

using RandomKernels = OpenclTest;

// PAAG_SEEDS=FIRST:COUNT makes a longer campaign.
TEST_F(RandomKernels, AgreeWithLockStep) {
  const char* text = std::getenv("PAAG_SEEDS");
  const std::string seeds = text == nullptr ? "1:20" : text;
  const unsigned first = std::stoul(seeds);
  cl_mem in = upload(counting(32 * kColumnStride));
  for (unsigned seed = first; seed < first + std::stoul(seeds.substr(seeds.find(':') + 1));
       ++seed) {
    const Statement body = Author(seed).block(0, true);
    const cl_uint size = 1 + seed * 7 % 23;
    const cl_uint groups = 9;
    Words expected;
    for (cl_uint group = 0; group < groups; ++group) {
      std::vector<Item> items(size);
      Items all;
      for (cl_uint me = 0; me < size; ++me) {
        const cl_uint id = group * size + me;
        all.push_back(&(items[me] = {id, me, {id, id * 7, 2, me, group, seed}, {1, 2, 3, 4}}));
      }
      Words local(size);
      body.meaning(all, local);
      for (const Item& item : items) {
        cl_uint& sum = expected.emplace_back(item.p[item.variables[1] % 4]);
        for (cl_uint i = 0; i < item.variables.size(); ++i) sum += (2 * i + 1) * item.variables[i];
      }
    }
    const std::string source = kStart + body.text + " END }";
    cl_mem out = zeros(expected.size());
    run(build(source), {expected.size()}, {size}, in, out, LocalBytes{size * sizeof(cl_uint)}, seed,
        kColumnStride);
    ASSERT_EQ(download(out), expected) << "seed " << seed << source;
  }
}

}  // namespace
}  // namespace paag::opencl_test
