// What the arithmetic units share: IEEE binary32, and counting zeros in logarithmic depth.
package paag_arith_pkg;

  localparam logic [31:0] CanonicalNan = 32'h7fc00000;
  localparam logic [30:0] Infinity = 31'h7f800000;

  typedef struct packed {
    logic        sign;
    logic [7:0]  exponent;
    logic [22:0] fraction;
  } float_t;

  // A result before rounding. A significand without its top bit is subnormal, whatever the exponent.
  typedef struct packed {
    logic        sign;
    logic [8:0]  exponent;
    logic [23:0] significand;
    logic        half;    // the first bit below the significand
    logic        sticky;  // any bit below that
  } unrounded_t;

  // A result that is known without the main data path, and overrides it.
  typedef struct packed {
    logic        valid;
    logic [31:0] value;
  } shortcut_t;

  function automatic logic is_zero(logic [30:0] magnitude);
    return magnitude == '0;
  endfunction

  function automatic logic is_infinite(logic [30:0] magnitude);
    return magnitude == Infinity;
  endfunction

  function automatic logic is_nan(logic [30:0] magnitude);
    return &magnitude[30:23] && |magnitude[22:0];
  endfunction

  function automatic logic [23:0] significand_of(logic [30:0] magnitude);
    return {|magnitude[30:23], magnitude[22:0]};
  endfunction

  // Subnormals have the scale of exponent 1.
  function automatic logic [7:0] scale_of(logic [7:0] exponent);
    return exponent | 8'(exponent == '0);
  endfunction

  // A carry out of the fraction goes into the exponent, up to infinity.
  function automatic logic [31:0] round_to_nearest_even(unrounded_t x);
    logic normal = x.significand[23];
    logic up = x.half && (x.sticky || x.significand[0]);
    logic [30:0] truncated = {normal ? x.exponent[7:0] : 8'd0, x.significand[22:0]};
    if (normal && x.exponent >= 9'd255) return {x.sign, Infinity};
    return {x.sign, up ? truncated + 31'd1 : truncated};
  endfunction

  // The position of the only bit that is set; 0 if none is.
  function automatic logic [4:0] position_of(logic [31:0] one_hot);
    return {
      |(one_hot & 32'hffff0000),
      |(one_hot & 32'hff00ff00),
      |(one_hot & 32'hf0f0f0f0),
      |(one_hot & 32'hcccccccc),
      |(one_hot & 32'haaaaaaaa)
    };
  endfunction

  // 31 for 0.
  function automatic logic [4:0] leading_zeros(logic [31:0] x);
    logic [31:0] below_a_one = x >> 1;
    for (int span = 1; span < 32; span *= 2) below_a_one |= below_a_one >> span;
    return ~position_of(x & ~below_a_one);
  endfunction

  // 0 for 0.
  function automatic logic [4:0] trailing_zeros(logic [31:0] x);
    return position_of(x & -x);
  endfunction

endpackage
