#include <elf.h>
#include <gmock/gmock.h>

#include <random>

#include "asm/assembler.h"
#include "asm/disassembler.h"
#include "tests/asm/toolchain.h"

namespace paag::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

LinkInput start(const std::string& body) {
  return object("main", ".globl _start; _start: " + body);
}

// A global function in a section of its own.
std::string function(const std::string& name, const std::string& body = "ret") {
  return ".section .text." + name + "; .globl " + name + "; " + name + ": " + body + "\n";
}

std::string link_refusal(const std::vector<LinkInput>& inputs) {
  return refusal([&] { link(inputs); });
}

// What movhi and the signed 14-bit immediate of the next instruction add up to.
uint32_t address_built_at(const Executable& program, uint32_t address) {
  return (program.word_at(address) << 12) +
         (static_cast<int32_t>(program.word_at(address + 4) << 18) >> 18);
}

TEST(Linker, FollowsTheMemoryMap) {
  const Executable program({object("a", R"(
      nop; .globl _start, table, counter, buffer; _start: end
      .section .rodata; table: .word 7
      .data; .type counter, @object; .size counter, 4; counter: .word 9
      .bss; .p2align 8; buffer: .space 1000000)")});
  EXPECT_EQ(program.entry(), 0x10004);
  EXPECT_THAT(program.segments(),
              ElementsAre(testing::FieldsAre(PF_R | PF_X, 0x10000, 8, testing::SizeIs(8)),
                          testing::FieldsAre(PF_R, 0x10010, 16, testing::SizeIs(16)),
                          testing::FieldsAre(PF_R | PF_W, 0x11000, 1000256, testing::SizeIs(4))));
  EXPECT_EQ(program.word_at("table"), 7);
  EXPECT_EQ(program.word_at("counter"), 9);
  EXPECT_THAT(program.symbol("counter"), testing::FieldsAre(0x11000, 4, STT_OBJECT));
  EXPECT_EQ(program.address_of("buffer"), 0x11100);
  EXPECT_LT(program.bytes().size(), 10000);
}

TEST(Linker, RelocatesCodeAndData) {
  const Executable program(
      {start("la r1, far + 0x7ff; la r1, far + 0x800; call f; beq r1, r2, f"),
       object("b", function("f") + ".data; .globl far; far: .word f + 4, f - .")});
  const uint32_t far = program.address_of("far");
  EXPECT_EQ(address_built_at(program, 0x10000), far + 0x7ff);
  EXPECT_EQ(address_built_at(program, 0x10008), far + 0x800);
  EXPECT_EQ(program.word_at(0x10010), 0xbc000002);
  EXPECT_EQ(program.word_at(0x10014), 0xa0204001);
  EXPECT_EQ(program.word_at(far), 0x1001c);
  EXPECT_EQ(program.word_at(far + 4), 0x10018 - (far + 4));
}

TEST(Linker, DropsWhatIsUnusedButTheVariablesOfObjects) {
  const Executable program(
      {start("call used\n" + function("unused", "call missing") +
             ".bss; .globl picture; picture: .space 16\n"
             ".section .text.kept, \"axR\"; kept: ret"),
       archive("lib.a", {object("used", function("used") + ".data; .globl own; own: .word 1"),
                         object("other", function("other"))})});
  for (const char* name : {"used", "picture", "kept"}) EXPECT_TRUE(program.find(name)) << name;
  for (const char* name : {"unused", "own", "other"}) EXPECT_FALSE(program.find(name)) << name;
}

TEST(Linker, SearchesArchivesInAnyOrderAndPrefersTheFirst) {
  const Executable program({archive("first.a", {object("g", function("g", ".word 1"))}),
                            archive("second.a", {object("g2", function("g", ".word 2")),
                                                 object("f", function("f", "call g"))}),
                            archive("empty.a", {}), start("call f")});
  EXPECT_EQ(program.word_at("g"), 1);
}

TEST(Linker, LetsAProgramReplacePartOfAMember) {
  const Executable program(
      {start("call f\n" + function("g", ".word 1")),
       archive("lib.a", {object("both", function("f", "call g") + function("g", ".word 2"))})});
  EXPECT_EQ(program.word_at("g"), 1);
}

TEST(Linker, StrongBeatsCommonBeatsWeak) {
  const LinkInput weak = object("weak", ".data; .weak x; x: .word 1");
  const LinkInput small = object("small", ".comm x, 4, 256");
  const LinkInput large = object("large", ".bss; .globl y; y: .byte 0; .comm x, 40, 4");
  const LinkInput strong = object("strong", ".data; .globl x; x: .word 3");
  EXPECT_EQ(Executable({start("end"), weak}).word_at("x"), 1);
  EXPECT_EQ(Executable({start("end"), weak, small, strong}).word_at("x"), 3);
  EXPECT_EQ(Executable({start("end"), strong, small, weak}).word_at("x"), 3);
  const Executable common({start("end"), weak, large, small});
  EXPECT_EQ(common.symbol("x").size, 40);
  EXPECT_EQ(common.address_of("x"), 0x11100);
}

TEST(Linker, AMissingWeakSymbolIsNullAndFetchesNoMember) {
  const Executable program(
      {start(".weak hook; la r1, hook"), archive("lib.a", {object("hook", function("hook"))})});
  EXPECT_EQ(address_built_at(program, 0x10000), 0);
}

TEST(Linker, KeepsTheFirstOfEachGroup) {
  const auto copy = [](const std::string& value) {
    return object("copy" + value,
                  ".section .text.f, \"axG\", @progbits, f, comdat; .globl f; f: .word " + value);
  };
  const Executable program({start("call f"), copy("1"), copy("2")});
  EXPECT_EQ(program.word_at("f"), 1);
  EXPECT_EQ(program.segments().front().size, 8);
}

TEST(Linker, OrdersConstructorsByPriority) {
  const Executable program({start("end; .section .init_array; .word 3\n"
                                  ".section .init_array.1000; .word 2\n"
                                  ".section .fini_array; .word 5"),
                            object("b",
                                   ".section .init_array; .word 4\n"
                                   ".section .init_array.200; .word 1")});
  const uint32_t first = program.address_of("__init_array_start");
  EXPECT_EQ(program.address_of("__init_array_end"), first + 16);
  for (uint32_t index = 0; index < 4; ++index) {
    EXPECT_EQ(program.word_at(first + (4 * index)), index + 1);
  }
  EXPECT_EQ(program.word_at("__fini_array_start"), 5);
}

TEST(Linker, CountsThreadLocalsFromTheThreadPointer) {
  const Executable program({start(R"(addi r1, tp, %tpoff(cleared + 1); la r1, preset
      .section .tbss; .p2align 5; cleared: .space 5
      .section .tdata; .word 0; preset: .word 42; .byte 1)")});
  EXPECT_EQ(program.word_at(0x10000) & 0x3fff, 33);
  EXPECT_EQ(address_built_at(program, 0x10004), 4);
  EXPECT_EQ(program.word_at(program.address_of("__tls_image") + 4), 42);
  EXPECT_EQ(program.address_of("__tls_image_size"), 12);
  EXPECT_EQ(program.address_of("__tls_size"), 40);
  EXPECT_EQ(program.address_of("__tls_alignment"), 32);
}

TEST(Linker, RelocatesLinesAndFrames) {
  const std::string framed = ".cfi_startproc; nop\n ret; .cfi_endproc";
  const Executable program(
      {start("\n\ncall f"), object("b", function("dropped", framed) + function("f", framed))});
  EXPECT_EQ(program.line_at(0x10000), "main.s:3");
  EXPECT_EQ(program.line_at(0x10004), "b.s:3");
  EXPECT_EQ(program.line_at(0x10008), "b.s:4");
  EXPECT_THAT(program.described_frames(), ElementsAre(0x10004));
}

TEST(LinkErrors, NameEachUndefinedSymbolOnceWithItsLine) {
  EXPECT_EQ(link_refusal({start("\ncall lost\ncall lost\ncall _Z4gonei")}),
            "main.s:2: undefined symbol 'lost'; define it, or link the file that does\n"
            "main.s:4: undefined symbol 'gone(int)'; define it, or link the file that does");
  const std::string plain = assemble(function("f", "call lost; .size f, 4"), "", {false, {}});
  EXPECT_THAT(link_refusal({start("call f"), archive("lib.a", {{"f.o", plain}})}),
              StartsWith("lib.a(f.o), in 'f': undefined symbol 'lost'"));
}

TEST(LinkErrors, NameBothDefinitionsOfADuplicate) {
  EXPECT_THAT(
      link_refusal({start("end"), object("a", function("f")), object("b", "\n" + function("f"))}),
      AllOf(StartsWith("b.s:2: duplicate symbol 'f'"), testing::EndsWith("a.s:1")));
}

TEST(LinkErrors, NameWhatIsOutOfReach) {
  EXPECT_THAT(link_refusal({start("beqz r1, f; .space 40000"), object("b", function("f"))}),
              StartsWith("main.s:1: cannot refer to 'f': the target is 40004 bytes away"));
  EXPECT_THAT(link_refusal({start("addi r1, tp, %tpoff(x); .section .tbss; .space 8192; x:")}),
              HasSubstr("does not fit %tpoff"));
  EXPECT_THAT(link_refusal({start("end; .comm huge, 0x70000000")}),
              StartsWith("main.o: 'huge' (1879048192 bytes) does not fit"));
  EXPECT_THAT(link_refusal({start("end; .byte 1")}), HasSubstr("not whole instructions"));
  EXPECT_THAT(link_refusal({object("a", function("f"))}), HasSubstr("'_start'"));
}

TEST(LinkErrors, RefuseOtherKindsOfFile) {
  const auto with_byte = [](size_t offset, char value) {
    LinkInput input = start("end");
    input.bytes[offset] = value;
    return link_refusal({input});
  };
  EXPECT_THAT(with_byte(0, 'x'), StartsWith("'main.o' is not an ELF file"));
  EXPECT_THAT(with_byte(offsetof(Elf32_Ehdr, e_machine), EM_386), HasSubstr("another machine"));
  EXPECT_THAT(with_byte(offsetof(Elf32_Ehdr, e_flags), 9), HasSubstr("version 9"));
  EXPECT_THAT(link_refusal({{"a.elf", link({start("end")})}}), HasSubstr("already linked"));
}

TEST(LinkErrors, DamagedDebugDataCostsOnlyTheLine) {
  LinkInput input = start("call missing");
  // The line table's list of files: three fields, the first two being a path and a folder's number.
  const size_t fields = input.bytes.find("\x01\x1f\x02\x0f");
  ASSERT_NE(fields, std::string::npos);
  input.bytes[fields + 3] = 0x7f;  // no such form
  EXPECT_THAT(link_refusal({input}), HasSubstr("undefined symbol 'missing'"));
}

TEST(LinkErrors, DamageNeverCrashes) {
  const LinkInput whole = start(R"(la r1, x; call f; .comm x, 4
      .section .text.f, "axG", @progbits, f, comdat; .globl f; f: ret; .data; .word f)");
  for (const LinkInput& input : {whole, archive("lib.a", {whole})}) {
    for (size_t size = 0; size + 1 < input.bytes.size(); ++size) {
      ASSERT_NE(link_refusal({{input.name, input.bytes.substr(0, size)}}), "accepted") << size;
    }
    std::mt19937 random(1);
    for (size_t offset = 0; offset < input.bytes.size(); ++offset) {
      LinkInput damaged = input;
      damaged.bytes[offset] = static_cast<char>(random());
      EXPECT_THAT(link_refusal({damaged}), Not(testing::IsEmpty()));
      EXPECT_THAT(refusal([&] { list_code(damaged.bytes, damaged.name); }),
                  Not(testing::IsEmpty()));
    }
  }
}

}  // namespace
}  // namespace paag::test
