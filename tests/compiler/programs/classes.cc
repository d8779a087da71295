// C++ without its library: constructors of globals, virtual calls, member pointers and lambdas.
#include <stdio.h>

namespace {

struct Shape {
  virtual ~Shape() = default;
  virtual int area() const = 0;
};

struct Named {
  explicit Named(const char* name) : name(name) { printf("made %s\n", name); }
  Named(const Named& other) : name(other.name) { printf("copied %s\n", name); }
  virtual ~Named() { printf("ended %s\n", name); }
  const char* name;
};

struct Square final : Named, Shape {
  explicit Square(int side) : Named("square"), side(side) {}
  int area() const override { return side * side; }
  int side;
};

const Named first("global");

template <class Work>
int twice(Work work) {
  return work(work(1));
}

int first_letter(Named copy) { return copy.name[0]; }

}  // namespace

int main() {
  static const Named once("local");
  const Shape* volatile shape = new Square(7);
  int (Shape::* volatile method)() const = &Shape::area;
  printf("%d\n", twice([&](int value) { return value + (shape->*method)(); }));
  delete shape;
  printf("%d\n", first_letter(once));
  return 0;
}
