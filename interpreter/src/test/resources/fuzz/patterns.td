// Patterns in many of TableGen's spellings, for the fuzzer to damage.
#ifndef PATTERNS
#define PATTERNS
include "mlir/IR/OpBase.td"
/* a /* nested */ comment */
class Shorthand<Op op> : Pat<(op $x), (StableHLO_NegOp $x)>;
defvar depth = !add(1, 2);

def : Pat<(CHLO_AtanOp $x),
          (StableHLO_Atan2Op $x, (StableHLO_ConstantLike<"1"> $x))>;

def Cosh : Pat<(CHLO_CoshOp NonComplexElementType:$x),
  (StableHLO_MulOp (StableHLO_ConstantLike<"0.5"> $x),
    (StableHLO_AddOp (StableHLO_ExpOp:$e $x), (StableHLO_DivOp (HLO_ConstantLike<"1.0f"> $x), $e)))>;

def : Pat<(CHLO_AcosOp:$root $x),
  (StableHLO_SelectOp
    (StableHLO_CompareOp $x, (StableHLO_ConstantLike<"-1"> $x),
      StableHLO_ComparisonDirectionValue<"NE">, (STABLEHLO_DEFAULT_COMPARISON_TYPE)),
    (CHLO_AtanOp (StableHLO_SqrtOp $x, ConstDefaultResultAccuracyAttr)),
    (StableHLO_ConstantLike<"M_PI"> $x)),
  [], [], (addBenefit 2)>;

def : Pattern<(CHLO_IsPosInfOp $x),
  [(StableHLO_ConstantLikePosInfValue:$inf $x),
   (StableHLO_CompareOp $x, $inf, StableHLO_ComparisonDirectionValue<"EQ">,
     (STABLEHLO_DEFAULT_COMPARISON_TYPE))]>;

def : Pat<(StableHLO_NegOp (StableHLO_NegOp $x)), (replaceWithValue $x)>;

let summary = [{ code }] in { def Plain; }
foreach op = [CHLO_TanOp] in def : Shorthand<op>;
#else
def Unread;
#endif
