// The built-in functions for which libclc's code does not suit a PE.

#define BUILT_IN __attribute__((overloadable))
#define INLINED __attribute__((overloadable, always_inline))

// Those that are one or two instructions here.

#define INSTRUCTIONS(T)                                                         \
  INLINED T sqrt(T x) { return __builtin_elementwise_sqrt(x); }                \
  INLINED T rsqrt(T x) { return 1.0F / __builtin_elementwise_sqrt(x); }        \
  INLINED T min(T x, T y) { return __builtin_elementwise_min(x, y); }          \
  INLINED T max(T x, T y) { return __builtin_elementwise_max(x, y); }          \
  INLINED T clamp(T x, T low, T high) { return min(max(x, low), high); }

INSTRUCTIONS(float)
INSTRUCTIONS(float2)
INSTRUCTIONS(float3)
INSTRUCTIONS(float4)
INSTRUCTIONS(float8)
INSTRUCTIONS(float16)

// libclc's forms of these hide the packed instruction.

#define PACKED(N)                                                                                   \
  INLINED ushort##N abs(short##N x) { return as_ushort##N(__builtin_elementwise_abs(x)); }                           \
  INLINED uchar##N add_sat(uchar##N x, uchar##N y) { return __builtin_elementwise_add_sat(x, y); } \
  INLINED short##N add_sat(short##N x, short##N y) { return __builtin_elementwise_add_sat(x, y); } \
  INLINED short##N sub_sat(short##N x, short##N y) { return __builtin_elementwise_sub_sat(x, y); }

PACKED(2)
PACKED(4)
PACKED(8)
PACKED(16)

// libclc's vector forms hold a copy of the scalar code for each element, which overflows the
// instruction cache. These call it in a loop.

#define EACH_ELEMENT(N, call)                                  \
  float##N result;                                             \
  _Pragma("nounroll") for (int i = 0; i < N; ++i) result[i] = call; \
  return result

#define UNARY_OF_WIDTH(name, scalar, N) \
  BUILT_IN float##N name(float##N x) { EACH_ELEMENT(N, scalar(x[i])); }
#define BINARY_OF_WIDTH(name, Second, N) \
  BUILT_IN float##N name(float##N x, Second##N y) { EACH_ELEMENT(N, name(x[i], y[i])); }
#define VECTORS(form, name, more) \
  form(name, more, 2) form(name, more, 3) form(name, more, 4) form(name, more, 8) form(name, more, 16)

#define UNARY(name)           \
  BUILT_IN float name(float); \
  VECTORS(UNARY_OF_WIDTH, name, name)
#define BINARY(name, Second)          \
  BUILT_IN float name(float, Second); \
  VECTORS(BINARY_OF_WIDTH, name, Second)

UNARY(acos) UNARY(acosh) UNARY(acospi) UNARY(asin) UNARY(asinh) UNARY(asinpi) UNARY(atan)
UNARY(atanh) UNARY(atanpi) UNARY(cbrt) UNARY(cos) UNARY(cosh) UNARY(cospi) UNARY(erf) UNARY(erfc)
UNARY(exp) UNARY(exp2) UNARY(exp10) UNARY(expm1) UNARY(lgamma) UNARY(log) UNARY(log2) UNARY(log10)
UNARY(log1p) UNARY(sin) UNARY(sinh) UNARY(sinpi) UNARY(tan) UNARY(tanh) UNARY(tanpi) UNARY(tgamma)
BINARY(atan2, float) BINARY(atan2pi, float) BINARY(fmod, float) BINARY(pow, float)
BINARY(powr, float) BINARY(remainder, float) BINARY(pown, int) BINARY(rootn, int)

// There is no unit for the native_ functions, so they are the full ones.

#define NATIVE(name)                                        \
  BUILT_IN float native_##name(float x) { return name(x); } \
  VECTORS(UNARY_OF_WIDTH, native_##name, name)

NATIVE(cos) NATIVE(exp) NATIVE(exp2) NATIVE(exp10) NATIVE(log) NATIVE(log2) NATIVE(log10)
NATIVE(sin) NATIVE(tan)

BUILT_IN float native_powr(float x, float y) { return powr(x, y); }
VECTORS(BINARY_OF_WIDTH, native_powr, float)

// libclc lacks these.

#define MAD_HI(T)                \
  BUILT_IN T mul_hi(T x, T y);   \
  INLINED T mad_hi(T x, T y, T z) { return mul_hi(x, y) + z; }
#define MAD_HI_OF_EACH_WIDTH(T) MAD_HI(T) MAD_HI(T##2) MAD_HI(T##3) MAD_HI(T##4) MAD_HI(T##8) MAD_HI(T##16)

MAD_HI_OF_EACH_WIDTH(char) MAD_HI_OF_EACH_WIDTH(uchar) MAD_HI_OF_EACH_WIDTH(short)
MAD_HI_OF_EACH_WIDTH(ushort) MAD_HI_OF_EACH_WIDTH(int) MAD_HI_OF_EACH_WIDTH(uint)
MAD_HI_OF_EACH_WIDTH(long) MAD_HI_OF_EACH_WIDTH(ulong)

#define SMOOTHSTEP(T)                        \
  BUILT_IN T smoothstep(T low, T high, T x); \
  INLINED T smoothstep(double low, double high, T x) { return smoothstep((T)low, (T)high, x); }

SMOOTHSTEP(double2) SMOOTHSTEP(double3) SMOOTHSTEP(double4) SMOOTHSTEP(double8) SMOOTHSTEP(double16)
