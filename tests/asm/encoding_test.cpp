#include <gmock/gmock.h>
#include <llvm/MC/MCInst.h>

#include <random>
#include <set>

#include "asm/PaagInstPrinter.h"
#include "asm/disassembler.h"
#include "asm/machine_code_context.h"
#include "tests/asm/toolchain.h"

namespace paag::test {
namespace {

using testing::ElementsAre;

std::string text_of(uint32_t word) {
  static const Disassembler disassembler;
  const auto instruction = disassembler.disassemble(word);
  return instruction ? instruction->text : "illegal";
}

// The words follow from the diagrams in isa/PaagFormats.td; each format has at least one.
TEST(Encoding, GivesTheWordsOfTheFormatDiagrams) {
  const std::vector<std::pair<std::string, uint32_t>> cases = {
      {"add r1, r2, r3", 0x04108300},
      {"remu r55, fp, tp", 0x077e391f},
      {"fdiv north, south, lr", 0x0bcfbb03},
      {"sext.h r4, sp", 0x044e8026},
      {"sari r1, r2, 31", 0x04109f48},
      {"rds r7, clock_mhz", 0x14700c08},
      {"callr r9", 0x14024001},
      {"barrier", 0x14000012},
      {"mad east, west, r1, r2", 0x1bdfc109},
      {"amo.cas.h r1, [r2], r3, r4", 0x20108311},
      {"amo.add.w r1, [r2], r3", 0x10108308},
      {"adds r1, r2, r3, 3", 0x0c108323},
      {"ldx.hu r1, [r2, r3, 1]", 0x0c108311},
      {"stx.w r1, [r2, r3, 2]", 0x0c10831e},
      {"addi sp, sp, -8192", 0x43aea000},
      {"ld.w r1, [r2, 8191]", 0x88109fff},
      {"st.b r5, [fp, -1]", 0x945e3fff},
      {"blt r1, r2, .+32764", 0xa8205fff},
      {"bgeui r3, -32, .-32768", 0xd600e000},
      {"movi r1, -524288", 0x78180000},
      {"movhi r2, 1048575", 0x7c2fffff},
      {"jump .-4", 0xbbffffff},
      {"call .+134217724", 0xbdffffff},
  };
  for (const auto& [text, word] : cases) {
    EXPECT_THAT(words_of(text), ElementsAre(word)) << text;
    EXPECT_EQ(text_of(word), text);
  }
}

TEST(Encoding, UnusedBitsAndNumbersAreIllegal) {
  for (const uint32_t word :
       {0x00000000U, 0xffffffffU, 0xf8000000U /* major 62 */, 0x14100002U /* ret with d */,
        0x04108120U /* abs with b */, 0x14103f08U /* special register 63 */}) {
    EXPECT_EQ(text_of(word), "illegal") << std::hex << word;
  }
}

TEST(Encoding, AliasesStandForTheirInstructions) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"nop", "add zero, zero, zero"},
      {"mov east, r1", "add east, r1, zero"},
      {"neg r1, r2", "sub r1, zero, r2"},
      {"not r1, r2", "xori r1, r2, -1"},
      {"beqz r1, .", "beq r1, zero, ."},
      {"bnez r1, .", "bne r1, zero, ."},
      {"bgt r1, r2, .", "blt r2, r1, ."},
      {"ble r1, r2, .", "bge r2, r1, ."},
      {"bgtu r1, r2, .", "bltu r2, r1, ."},
      {"bleu r1, r2, .", "bgeu r2, r1, ."},
      {"sgt r1, r2, r3", "slt r1, r3, r2"},
      {"sleu r1, r2, r3", "sgeu r1, r3, r2"},
      {"fge r1, r2, r3", "fle r1, r3, r2"},
      {"ld.bu r1, [r2]", "ld.bu r1, [r2, 0]"},
      {"stx.h r1, [r2, r3]", "stx.h r1, [r2, r3, 0]"},
      {"add r0, r58, r59", "add zero, sp, lr"},
      {"li east, -524288", "movi east, -524288"},
      {"li r1, 0xffffffff", "movi r1, -1"},
      {"li r1, 0x80000", "movhi r1, 0x80"},
      {"li r1, 0x12345678", "movhi r1, 0x12345; addi r1, r1, 0x678"},
      {"li r1, 0x7fffffff", "movhi r1, 0x80000; addi r1, r1, -1"},
      {"la r1, later; .set later, 0x12800", "movhi r1, 0x13; addi r1, r1, -0x800"},
      {"ld.w r1, [r1, %lo(0x12fff)]", "ld.w r1, [r1, -1]"},
      {"end; .p2align 3; end", "end; nop; end"},
  };
  for (const auto& [alias, meaning] : cases) EXPECT_EQ(words_of(alias), words_of(meaning)) << alias;
}

TEST(Encoding, NamesOfRegistersAreFreeForSymbols) {
  EXPECT_EQ(words_of("east: mov east, r1; jump east"), words_of("mov east, r1; jump .-4"));
  EXPECT_EQ(words_of(".set count, 7; rds r1, count; movi r2, count"),
            words_of("rds r1, count; movi r2, 7"));
}

TEST(Encoding, LabelsCountWordsFromTheBranch) {
  EXPECT_THAT(words_of("1: beq r1, r2, 2f; jump 1b; 2: call 1b"),
              ElementsAre(0xa0204002, 0xbbffffff, 0xbffffffe));
}

TEST(Encoding, EveryInstructionSurvivesTheRoundTrip) {
  std::mt19937 random(1);
  std::vector<uint32_t> words;
  std::string source;
  std::set<std::string> mnemonics;
  for (uint32_t major = 0; major < 64; ++major) {
    for (uint32_t low_byte = 0; low_byte < 256; ++low_byte) {
      for (const uint32_t fields : {0x3ffff00, 0x3ffc000, 0x3f00700, 0xfc000, 0}) {
        const uint32_t word = major << 26 | (random() & fields) | low_byte;
        const std::string text = text_of(word);
        if (text == "illegal") continue;
        words.push_back(word);
        source += text + '\n';
        mnemonics.insert(text.substr(0, text.find(' ')));
      }
    }
  }
  EXPECT_EQ(words_of(source), words);

  const MachineCodeContext mc;
  for (unsigned opcode = 0; opcode < mc.instructions->getNumOpcodes(); ++opcode) {
    if (mc.instructions->get(opcode).isPseudo()) continue;
    llvm::MCInst inst;
    inst.setOpcode(opcode);
    llvm::PaagInstPrinter printer(*mc.syntax, *mc.instructions, *mc.registers);
    const char* mnemonic = printer.getMnemonic(&inst).first;
    ASSERT_NE(mnemonic, nullptr);
    EXPECT_THAT(mnemonics, testing::Contains(llvm::StringRef(mnemonic).split('\t').first.str()));
  }
}

}  // namespace
}  // namespace paag::test
