// std::sort of plain numbers, which libc++'s headers leave to a compiled library.

#include <algorithm>

// With a comparison of our own, the header does the work.
template <class Compare, class Pointer>
void std::__sort(Pointer first, Pointer last, Compare) {
  std::sort(first, last, [](auto a, auto b) { return a < b; });
}

#define SORT(Type) template void std::__sort<std::__less<Type>&, Type*>(Type*, Type*, __less<Type>&)

SORT(char);
SORT(signed char);
SORT(unsigned char);
SORT(wchar_t);
SORT(short);
SORT(unsigned short);
SORT(int);
SORT(unsigned);
SORT(long);
SORT(unsigned long);
SORT(long long);
SORT(unsigned long long);
SORT(float);
SORT(double);
SORT(long double);
