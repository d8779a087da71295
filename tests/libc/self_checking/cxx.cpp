#include <assert.h>
#include <paag.h>

namespace {

struct Shape {
  virtual ~Shape() = default;
  virtual int corners() const = 0;
};

struct alignas(256) Square final : Shape {
  int corners() const override { return 4; }
};

int constructions = 0;

struct Once {
  Once() : number(++constructions) {}
  int number;
};

const Once at_start;

void work(void* /*unused*/) {
  static const Once on_first_use;
  assert(on_first_use.number == 2);

  Shape* volatile shape = new Square;
  assert(reinterpret_cast<uintptr_t>(shape) % 256 == 0 && shape->corners() == 4);
  delete shape;

  int* volatile numbers = new int[paag_id() + 1]();
  assert(numbers[paag_id()] == 0);
  delete[] numbers;
}

}  // namespace

int main() {
  assert(at_start.number == 1);
  paag_parallel(work, nullptr);
  assert(constructions == 2);
}
