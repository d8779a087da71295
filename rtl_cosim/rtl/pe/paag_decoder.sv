// From a word to its operands, by the formats of isa/PaagFormats.td.
module paag_decoder
  import paag_isa_pkg::*;
  import paag_pkg::*;
(
    input  encoding_t   encoding_i,  // the word's row of the table
    input  logic [25:0] word_i,
    output inst_t       inst_o
);

  function automatic directions_t channel_named(register_t number);
    return number >= FirstChannel ? directions_t'(1) << number[1:0] : '0;
  endfunction

  function automatic inst_t decoded(encoding_t encoding, logic [25:0] word);
    /*verilator no_inline_task*/
    register_t d = word[25:20], a = word[19:14], b = word[13:8], c = word[7:2];
    logic [1:0] scale = word[1:0];
    logic legal = 1'b1;
    inst_t inst = '0;

    inst.op = encoding.op;
    inst.unit = encoding.unit;
    inst.format = encoding.format;
    inst.size = is_remote(encoding.op) ? 2 : encoding.size;
    unique case (encoding.format)
      FormatBinary:                       {inst.d, inst.a, inst.b} = {d, a, b};
      FormatTernary:                      {inst.d, inst.a, inst.b, inst.c} = {d, a, b, c};
      FormatScaled:                       {inst.d, inst.a, inst.b, inst.scale} = {d, a, b, scale};
      FormatScaledStore:                  {inst.c, inst.a, inst.b, inst.scale} = {d, a, b, scale};
      FormatShift, FormatImmediate:       {inst.d, inst.a} = {d, a};
      FormatStore:                        {inst.c, inst.a} = {d, a};
      FormatBranch:                       {inst.b, inst.a} = {d, a};
      FormatBranchImmediate:              inst.a = a;
      FormatConstant, FormatHighConstant: inst.d = d;
      FormatUnary:                        {inst.d, inst.a, legal} = {d, a, b == '0};
      FormatSpecial:                      {inst.d, legal} = {d, a == '0 && b < 6'(SpecialEnd)};
      FormatSource:                       {inst.a, legal} = {a, {d, b} == '0};
      FormatPair:                         {inst.a, inst.b, legal} = {a, b, d == '0};
      FormatTriple:                       {inst.a, inst.b, inst.c, legal} = {a, b, c, d == '0};
      FormatResult:                       {inst.d, legal} = {d, {a, b} == '0};
      FormatBare:                         legal = {d, a, b} == '0;
      default:                            ;
    endcase

    inst.receives = channel_named(inst.a) | channel_named(inst.b) | channel_named(inst.c);
    inst.sends = channel_named(inst.d);
    if (inst.sends != '0) inst.d = '0;
    if (inst.op == OpCall) inst.d = LinkRegister;
    if (inst.op == OpReturn) inst.a = LinkRegister;
    if (!legal) inst.op = OpIllegal;
    return inst;
  endfunction

  assign inst_o = decoded(encoding_i, word_i);

endmodule
