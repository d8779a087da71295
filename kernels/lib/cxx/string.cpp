// std::string, and its conversions from numbers.

#include <stdio.h>

#include <string>

namespace std {
inline namespace __1 {

#define INSTANTIATE(...) template __VA_ARGS__;
_LIBCPP_STRING_V1_EXTERN_TEMPLATE_LIST(INSTANTIATE, char)
template string operator+ <char, char_traits<char>, allocator<char>>(const char*, const string&);

template <class Number>
static string printed(const char* format, Number number) {
  string text(snprintf(nullptr, 0, format, number), '\0');
  snprintf(text.data(), text.size() + 1, format, number);
  return text;
}

string to_string(int number) { return printed("%d", number); }
string to_string(long number) { return printed("%ld", number); }
string to_string(long long number) { return printed("%lld", number); }
string to_string(unsigned number) { return printed("%u", number); }
string to_string(unsigned long number) { return printed("%lu", number); }
string to_string(unsigned long long number) { return printed("%llu", number); }
string to_string(float number) { return printed("%f", number); }
string to_string(double number) { return printed("%f", number); }
string to_string(long double number) { return printed("%Lf", number); }

}  // namespace __1
}  // namespace std
