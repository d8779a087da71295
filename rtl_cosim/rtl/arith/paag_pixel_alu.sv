// The operations of one cycle on a word's bytes and halves. Any other gives 0.
module paag_pixel_alu
  import paag_isa_pkg::*;
(
    input  op_e         op_i,
    input  logic [31:0] a_i,
    input  logic [31:0] b_i,
    input  logic [31:0] c_i,
    output logic [31:0] result_o
);

  function automatic logic [7:0] on_byte(logic [7:0] a, logic [7:0] b);
    logic [8:0] sum = 9'(({1'b0, a, 1'b1} + {1'b0, b, op_i == OpAverageU8}) >> 1);
    logic [8:0] difference = {1'b0, a} - {1'b0, b};
    logic less = difference[8];
    unique case (op_i)
      OpAddU8:          return sum[7:0];
      OpSubU8:          return difference[7:0];
      OpAddSaturatedU8: return sum[8] ? '1 : sum[7:0];
      OpSubSaturatedU8: return less ? '0 : difference[7:0];
      OpMinU8:          return less ? a : b;
      OpMaxU8:          return less ? b : a;
      OpEqualU8:        return {8{a == b}};
      OpLessU8:         return {8{less}};
      OpDistanceU8:     return less ? b - a : difference[7:0];
      default:          return sum[8:1];
    endcase
  endfunction

  function automatic logic [7:0] to_byte(logic [31:0] x);
    return x[31] ? '0 : x[30:8] != '0 ? '1 : x[7:0];
  endfunction

  function automatic logic [15:0] to_half(logic [31:0] x);
    return x[30:15] == {16{x[31]}} ? x[15:0] : {x[31], {15{!x[31]}}};
  endfunction

  function automatic logic [31:0] extended(logic [15:0] half);
    return {{16{half[15]}}, half};
  endfunction

  function automatic logic [15:0] on_half(logic [15:0] a, logic [15:0] b);
    logic adds = op_i inside {OpAddS16, OpAddSaturatedS16};
    logic [16:0] sum = 17'(({a[15], a, 1'b1} + {{b[15], b} ^ {17{!adds}}, !adds}) >> 1);
    logic less = sum[16];
    unique case (op_i)
      OpAddS16, OpSubS16: return sum[15:0];
      OpMinS16:           return less ? a : b;
      OpMaxS16:           return less ? b : a;
      OpEqualS16:         return {16{a == b}};
      OpLessS16:          return {16{less}};
      OpAbsS16:           return a[15] ? -a : a;
      OpShiftLeftS16:     return a << b_i[3:0];
      OpShiftRightU16, OpShiftRightS16:
      return 16'({{16{a[15] && op_i == OpShiftRightS16}}, a} >> b_i[3:0]);
      default:            return to_half({{15{sum[16]}}, sum});
    endcase
  endfunction

  // One crossbar moves bytes for all. A nibble for each byte of the result names one of {b, a}, or
  // from 8 on a zero.
  function automatic logic [31:0] moved();
    logic [7:0][7:0] bytes = {b_i, a_i};
    logic [3:0][3:0] choices;
    logic [3:0][7:0] result;
    unique case (op_i)
      OpZipLowU8:  choices = 16'h5140;
      OpZipHighU8: choices = 16'h7362;
      OpEvenU8:    choices = 16'h6420;
      OpOddU8:     choices = 16'h7531;
      OpEvenU16:   choices = 16'h5410;
      OpOddU16:    choices = 16'h7632;
      OpByte:      choices = {12'h888, 2'd0, b_i[1:0]};
      OpAlign:     choices = 16'(28'h6543210 >> {c_i[1:0], 2'd0});
      default:     choices = c_i[15:0];
    endcase
    for (int i = 0; i < 4; i++) result[i] = choices[i][3] ? '0 : bytes[choices[i][2:0]];
    return result;
  endfunction

  always_comb begin
    result_o = '0;
    unique case (op_i)
      OpAddU8, OpSubU8, OpAddSaturatedU8, OpSubSaturatedU8, OpMinU8, OpMaxU8, OpEqualU8, OpLessU8,
          OpDistanceU8, OpAverageU8: begin
        for (int i = 0; i < 32; i += 8) result_o[i+:8] = on_byte(a_i[i+:8], b_i[i+:8]);
      end
      OpAddS16, OpSubS16, OpAddSaturatedS16, OpSubSaturatedS16, OpMinS16, OpMaxS16, OpEqualS16,
          OpLessS16, OpShiftLeftS16, OpShiftRightU16, OpShiftRightS16, OpAbsS16: begin
        for (int i = 0; i < 32; i += 16) result_o[i+:16] = on_half(a_i[i+:16], b_i[i+:16]);
      end
      OpZipLowU8, OpZipHighU8, OpEvenU8, OpOddU8, OpEvenU16, OpOddU16, OpByte, OpAlign, OpPermute:
      result_o = moved();
      OpNarrowU8: begin
        for (int i = 0; i < 4; i++) result_o[8*i+:8] = to_byte(extended(16'({b_i, a_i} >> 16 * i)));
      end
      OpNarrowS16:   result_o = {to_half(b_i), to_half(a_i)};
      OpSaturateU8:  result_o = 32'(to_byte(a_i));
      OpSaturateS16: result_o = extended(to_half(a_i));
      OpSelectBits:  result_o = a_i & b_i | ~a_i & c_i;
      default:       ;
    endcase
  end

endmodule
