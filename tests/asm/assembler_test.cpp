#include <gmock/gmock.h>

#include "asm/disassembler.h"
#include "tests/asm/toolchain.h"

namespace paag::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

TEST(Assembler, NamesFileLineAndCause) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"addd r1, r2, r3", "unknown instruction 'addd', did you mean: add"},
      {"add r1, r2", "too few operands for 'add'"},
      {"add r1, r2,", "expected an operand"},
      {"add r1, r2, r3, r4", "'add' takes no 'r4' here"},
      {"add r1 r2, r3", "expected ',' or the end of the line"},
      {"add r1, r2, r60", "expected a register or a channel, not 'r60'"},
      {"add r1, r2, 5", "expected a register or a channel, not '5'"},
      {"addi r1, r2, 8192", "expected a number from -8192 to 8191"},
      {"addi r1, r2, -8193", "expected a number from -8192 to 8191"},
      {"addi r1, r2, r3", "expected a number from -8192 to 8191"},
      {"addi r1, r2, %hi(x)", "%lo(symbol) or %tpoff(symbol), not '%hi(x)'"},
      {"addi r1, r2, %low(x)", "expected %hi, %lo or %tpoff"},
      {"addi r1, r2, %tpoff(8192)", "does not fit %tpoff"},
      {"movi r1, 524288", "expected a number from -524288 to 524287"},
      {"movi r1, 1.5", "expected a whole number"},
      {"movhi r1, -1", "expected a number from 0 to 1048575"},
      {"li r1, 0x100000000", "expected a number from -2147483648 to 4294967295"},
      {"la r1, 0x100000000", "expected a symbol or an address"},
      {"li east, 0x12345678", "takes two instructions"},
      {"la sp, x", "takes two instructions"},
      {"adds r1, r2, r3, 4", "expected a number from 0 to 3"},
      {"beqi r1, 32, .", "expected a number from -32 to 31"},
      {"ld.w r1, r2, 4", "an address stands in [ ]"},
      {"ld.w r1, [r2, 4", "expected ',' or ']'"},
      {"rds r1, cycles", "expected a special register"},
      {"jump 8", "expected a label, not '8'"},
      {"jump .Lmistyped", "the local label '.Lmistyped' is not in this file"},
      {"call f@plt", "takes no '@' suffix"},
      {"jump .+2", "not a multiple of 4"},
      {"beq r1, r2, 1f; .space 32764; 1:", "32768 bytes away, but this instruction reaches"},
      {"bne r1, r2, .-32772", "-32768 to 32764; branch over a jump"},
      {".quad elsewhere", "the linker cannot work out this value"},
      {".byte 2f - 1f; 1: .space 256; 2:", "the value 256 does not fit 8 bits"},
      {".rept 1 << 40; .endr", "may expand to 64 MiB"},
      {".REP 5000000; add r1, r2, r3; .endr", "may expand to 64 MiB"},
      {".rept 9999; .rept 9999; nop; .endr; .endr", "may expand to 64 MiB"},
      {".rept 1 << 40", "no matching '.endr'"},
      {".fill 1 << 40, 4, 7", "may expand to 64 MiB"},
      {".dcb.l 1 << 30, 7", "may expand to 64 MiB"},
      {".ds.b 1 << 30", "may expand to 64 MiB"},
      {".org 1 << 31", "invalid .org offset"},
      {".nonsense", "unknown directive"},
  };
  for (const auto& mistake : cases) {
    EXPECT_THAT(refusal([&] { object("bad", "nop\n" + mistake.first); }),
                AllOf(StartsWith("bad.s:2:"), HasSubstr(mistake.second)))
        << mistake.first;
  }
}

TEST(Assembler, ReportsEachMistakeButNotEndlessly) {
  EXPECT_THAT(refusal([] { object("bad", "one\nnop\nthree\n"); }),
              AllOf(HasSubstr("bad.s:1:"), HasSubstr("bad.s:3:")));
  const std::string once = refusal([] { object("far", ".org 1 << 31"); });
  EXPECT_EQ(once.find("invalid .org"), once.rfind("invalid .org"));
  std::string prose;
  for (int line = 0; line < 1000; ++line) prose += "not assembly\n";
  EXPECT_LT(refusal([&] { object("prose", prose); }).size(), prose.size() / 4);
}

TEST(Assembler, HasMacrosCommentsAndDataDirectives) {
  EXPECT_THAT(words_of(R"(.macro twice reg   # a comment
                            add \reg, \reg, \reg  // another
                          .endm
                          twice r1
                          .word 0x11223344
                          .half 1, 2)"),
              testing::ElementsAre(0x04104100, 0x11223344, 0x00020001));
}

TEST(Assembler, RepeatsAsOftenAsAnExpressionSays) {
  EXPECT_THAT(words_of(R"(1: .rept 1 + /* one more */ 1  # a comment
                               .rept 2; .half 3; .endr
                             .endr
                          2: .fill (2b - 1b) / 8, 4, 5
                             .fill (4f - 3f) / 4, 4, 6
                          3: .dcb.l 1, 7
                          4:)"),
              testing::ElementsAre(0x30003, 0x30003, 5, 6, 7));
}

TEST(Listing, ShowsLabelsTargetsAndRelocations) {
  const LinkInput input = object("a", R"(.globl _start, helper
                                         _start: call helper
                                         helper: bnez r1, .+4
                                                 .word 0)");
  EXPECT_THAT(list_code(input.bytes, input.name), HasSubstr("# R_PAAG_JUMP26 helper\n"));
  EXPECT_EQ(list_code(link({input}), "a.elf"), R"(a.elf: PAAG executable

section .text

00010000 <_start>:
   10000:  bc000001  call .+4                     # 10004 <helper>

00010004 <helper>:
   10004:  a4004001  bnez r1, .+4                 # 10008 <helper+0x4>
   10008:  00000000  .word 0x00000000
)");
}

}  // namespace
}  // namespace paag::test
