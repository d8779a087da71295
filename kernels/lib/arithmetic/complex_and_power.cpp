// The floating-point operations that the compiler calls: complex products and quotients, with the
// infinities of C's Annex G, and whole powers.

#include <math.h>

namespace {

template <class Real>
struct Complex {
  Real re, im;

  bool is_nan() const { return isnan(re) && isnan(im); }
  bool is_infinite() const { return isinf(re) || isinf(im); }
  bool is_finite() const { return isfinite(re) && isfinite(im); }

  Complex conjugate() const { return {re, -im}; }
  Complex operator*(Real factor) const { return {re * factor, im * factor}; }
  Complex operator*(Complex z) const { return {re * z.re - im * z.im, re * z.im + im * z.re}; }

  // What still counts of a factor when the product is infinite: of an infinity, its direction.
  Complex direction() const {
    const auto part = [infinite = is_infinite()](Real value) {
      if (!infinite && !isnan(value)) return value;
      return __builtin_elementwise_copysign(Real(isinf(value) ? 1 : 0), value);
    };
    return {part(re), part(im)};
  }
};

template <class Real>
Complex<Real> multiply(Complex<Real> a, Complex<Real> b) {
  const Complex<Real> product = a * b;
  if (!product.is_nan()) return product;
  const bool infinite = a.is_infinite() || b.is_infinite() || isinf(a.re * b.re) ||
                        isinf(a.im * b.im) || isinf(a.re * b.im) || isinf(a.im * b.re);
  return infinite ? a.direction() * b.direction() * Real(INFINITY) : product;
}

// A number with its exponent apart, so that sums of products neither overflow nor vanish.
struct Unbounded {
  double fraction;
  int exponent = 0;

  Unbounded(double value, int shift = 0) {
    fraction = frexp(value, &exponent);
    exponent += shift;
  }
  Unbounded operator*(Unbounded x) const { return {fraction * x.fraction, exponent + x.exponent}; }
  Unbounded operator+(Unbounded x) const {
    const int top =
        x.fraction == 0 || (fraction != 0 && exponent > x.exponent) ? exponent : x.exponent;
    return {scalbn(fraction, exponent - top) + scalbn(x.fraction, x.exponent - top), top};
  }
  double operator/(Unbounded x) const {
    return scalbn(fraction / x.fraction, exponent - x.exponent);
  }
};

template <class Real>
Complex<Real> divide(Complex<Real> a, Complex<Real> b) {
  const Unbounded re = b.re, im = b.im, norm = re * re + im * im;
  const Complex<Real> quotient{Real((re * a.re + im * a.im) / norm),
                               Real((re * a.im + im * -a.re) / norm)};
  if (!quotient.is_nan()) return quotient;
  if (norm.fraction == 0) return a * __builtin_elementwise_copysign(Real(INFINITY), b.re);
  if (a.is_infinite() && b.is_finite()) return a.direction() * b.conjugate() * Real(INFINITY);
  if (b.is_infinite() && a.is_finite()) return a * b.direction().conjugate() * Real(0);
  return quotient;
}

template <class Real>
Real power(Real base, int exponent) {
  Real result = 1;
  for (int rest = exponent; rest != 0; rest /= 2, base *= base) {
    if (rest % 2 != 0) result *= base;
  }
  return exponent < 0 ? 1 / result : result;
}

}  // namespace

#define COMPLEX_OPERATION(name, Real, operation)                  \
  extern "C" _Complex Real name(Real a, Real b, Real c, Real d) { \
    const auto [re, im] = operation<Real>({a, b}, {c, d});        \
    return {re, im};                                              \
  }

COMPLEX_OPERATION(__mulsc3, float, multiply)
COMPLEX_OPERATION(__muldc3, double, multiply)
COMPLEX_OPERATION(__divsc3, float, divide)
COMPLEX_OPERATION(__divdc3, double, divide)

extern "C" float __powisf2(float base, int exponent) { return power(base, exponent); }
extern "C" double __powidf2(double base, int exponent) { return power(base, exponent); }
