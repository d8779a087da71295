// Instructions on the four bytes or two halves of a word. docs/pixels.md describes them.

defvar PackedMajor = 12;
defvar PackedProductMajor = 13;
defvar PackedTernaryMajor = 14;

// The compiler finds these by name: ADD_U8 is also the function __paag_add_u8.
let TSFlags = 1 in {

def ADD_U8     : Binary<"add.u8",     "AddU8",          AluUnit, PackedMajor, 0>;
def SUB_U8     : Binary<"sub.u8",     "SubU8",          AluUnit, PackedMajor, 1>;
def ADDSAT_U8  : Binary<"addsat.u8",  "AddSaturatedU8", AluUnit, PackedMajor, 2>;
def SUBSAT_U8  : Binary<"subsat.u8",  "SubSaturatedU8", AluUnit, PackedMajor, 3>;
def MIN_U8     : Binary<"min.u8",     "MinU8",          AluUnit, PackedMajor, 4>;
def MAX_U8     : Binary<"max.u8",     "MaxU8",          AluUnit, PackedMajor, 5>;
def EQ_U8      : Binary<"eq.u8",      "EqualU8",        AluUnit, PackedMajor, 6>;
def LT_U8      : Binary<"lt.u8",      "LessU8",         AluUnit, PackedMajor, 7>;
def ABSDIFF_U8 : Binary<"absdiff.u8", "DistanceU8",     AluUnit, PackedMajor, 8>;
def AVG_U8     : Binary<"avg.u8",     "AverageU8",      AluUnit, PackedMajor, 9>;

def ADD_S16    : Binary<"add.s16",    "AddS16",          AluUnit, PackedMajor, 16>;
def SUB_S16    : Binary<"sub.s16",    "SubS16",          AluUnit, PackedMajor, 17>;
def ADDSAT_S16 : Binary<"addsat.s16", "AddSaturatedS16", AluUnit, PackedMajor, 18>;
def SUBSAT_S16 : Binary<"subsat.s16", "SubSaturatedS16", AluUnit, PackedMajor, 19>;
def MIN_S16    : Binary<"min.s16",    "MinS16",          AluUnit, PackedMajor, 20>;
def MAX_S16    : Binary<"max.s16",    "MaxS16",          AluUnit, PackedMajor, 21>;
def EQ_S16     : Binary<"eq.s16",     "EqualS16",        AluUnit, PackedMajor, 22>;
def LT_S16     : Binary<"lt.s16",     "LessS16",         AluUnit, PackedMajor, 23>;
def SHL_S16    : Binary<"shl.s16",    "ShiftLeftS16",    AluUnit, PackedMajor, 24>;
def SHR_U16    : Binary<"shr.u16",    "ShiftRightU16",   AluUnit, PackedMajor, 25>;
def SHR_S16    : Binary<"shr.s16",    "ShiftRightS16",   AluUnit, PackedMajor, 26>;
def ABS_S16    : Unary<"abs.s16",     "AbsS16",          AluUnit, PackedMajor, 27>;

def ZIPLO_U8   : Binary<"ziplo.u8",   "ZipLowU8",    AluUnit, PackedMajor, 32>;
def ZIPHI_U8   : Binary<"ziphi.u8",   "ZipHighU8",   AluUnit, PackedMajor, 33>;
def EVEN_U8    : Binary<"even.u8",    "EvenU8",      AluUnit, PackedMajor, 34>;
def ODD_U8     : Binary<"odd.u8",     "OddU8",       AluUnit, PackedMajor, 35>;
def EVEN_U16   : Binary<"even.u16",   "EvenU16",     AluUnit, PackedMajor, 36>;
def ODD_U16    : Binary<"odd.u16",    "OddU16",      AluUnit, PackedMajor, 37>;
def NARROW_U8  : Binary<"narrow.u8",  "NarrowU8",    AluUnit, PackedMajor, 38>;
def NARROW_S16 : Binary<"narrow.s16", "NarrowS16",   AluUnit, PackedMajor, 39>;
def SAT_U8     : Unary<"sat.u8",      "SaturateU8",  AluUnit, PackedMajor, 40>;
def SAT_S16    : Unary<"sat.s16",     "SaturateS16", AluUnit, PackedMajor, 41>;
def ALIGN      : Ternary<"align",     "Align",       AluUnit, PackedTernaryMajor, 0>;
def PERMUTE    : Ternary<"permute",   "Permute",     AluUnit, PackedTernaryMajor, 1>;
def BITSEL     : Ternary<"bitsel",    "SelectBits",  AluUnit, PackedTernaryMajor, 2>;

def MULH_U16 : Binary<"mulh.u16", "MulHighU16", MultiplyUnit, PackedMajor, 48>;
def MIX_U8   : Ternary<"mix.u8",  "MixU8",      MultiplyUnit, PackedTernaryMajor, 3>;
def MAD_S16  : Ternary<"mad.s16", "MulAddS16",  MultiplyUnit, PackedProductMajor, 0>;
def DOT_U8   : Ternary<"dot.u8",  "DotU8",      MultiplyUnit, PackedProductMajor, 1>;
def DOT_S8   : Ternary<"dot.s8",  "DotS8",      MultiplyUnit, PackedProductMajor, 2>;
def DOT_S16  : Ternary<"dot.s16", "DotS16",     MultiplyUnit, PackedProductMajor, 3>;

}

def SHLI_S16 : Shift<"shli.s16", "ShiftLeftS16",  PackedMajor, 88>;
def SHRI_U16 : Shift<"shri.u16", "ShiftRightU16", PackedMajor, 89>;
def SHRI_S16 : Shift<"shri.s16", "ShiftRightS16", PackedMajor, 90>;
def BYTE     : Shift<"byte",     "Byte",          PackedMajor, 91>;
