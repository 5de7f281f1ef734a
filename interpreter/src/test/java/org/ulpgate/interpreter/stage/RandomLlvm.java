package org.ulpgate.interpreter.stage;

import java.util.stream.Stream;

/** A function of LLVM IR with branches, loops, memory, vectors, intrinsics and wide integers. */
final class RandomLlvm extends RandomProgram {
  static final String TABLE =
      "@table = internal constant [4 x {i8, i32}] [{i8, i32} {i8 1, i32 -7}, {i8, i32} {i8 2, i32 99}, {i8, i32} zeroinitializer, {i8, i32} {i8 -3, i32 65539}]\n";

  private String block = "%entry";

  RandomLlvm(long seed) {
    super(seed);
    line("define i64 @f$0(i64 %a, i64 %b) {\nentry:\n%m = alloca [4 x i64]", seed);
    line("call void @llvm.memset.p0.i64(ptr %m, i8 90, i64 32, i1 false)");
    line("ret i64 $0\n}", block());
  }

  @Override
  String mix(String a, String b) {
    return let("xor i64 $0, $1", let("mul i64 $0, 1000003", a), b);
  }

  @Override
  String statement(boolean mayNest) {
    return switch (random.nextInt(mayNest ? 11 : 8)) {
      case 0, 1 -> integer(Integer.parseInt(pick("3 8 16 32 48 64 65 100 128 200 256")));
      case 2 -> intrinsic(Integer.parseInt(pick("16 32 64 128")));
      case 3 -> real(pick("float double"));
      case 4 -> vector();
      case 5, 6 -> memory();
      case 7 -> lookUp();
      case 8 -> branch();
      case 9 -> cases();
      default -> loop();
    };
  }

  private String as(int width) {
    String high = let("shl i256 $0, $1", let("sext i64 $0 to i256", any()), random.nextInt(4) * 48);
    String both = let("xor i256 $0, $1", high, let("zext i64 $0 to i256", any()));
    return width == 256 ? both : let("trunc i256 $0 to i$1", both, width);
  }

  /** Folds every bit into an i64. */
  private String from(String x, int width) {
    String wide = width == 256 ? x : let("$0 i$1 $2 to i256", pick("sext zext"), width, x);
    String all = let("trunc i256 $0 to i64", wide);
    for (int bit = 64; bit < Math.max(width, 65); bit += 64) {
      all = mix(all, let("trunc i256 $0 to i64", let("lshr i256 $0, $1", wide, bit)));
    }
    return all;
  }

  private String integer(int width) {
    String op =
        pick(
            "add sub mul and or xor shl lshr ashr icmp"
                + (width < 128 ? " udiv sdiv urem srem" : ""));
    String a = as(width);
    String b = as(width);
    if (op.equals("icmp")) {
      return from(
          let("icmp $0 i$1 $2, $3", pick("eq ne slt sle sgt sge ult ule ugt uge"), width, a, b), 1);
    }
    if (op.matches("shl|.shr")) {
      b = let("and i$0 $1, $2", width, b, Integer.highestOneBit(width) - 1);
    } else if (op.matches(".div|.rem")) {
      b =
          let(
              "or i$0 $1, 1",
              width,
              let("lshr i$0 $1, $2", width, b, 1 + random.nextInt(width - 1)));
    }
    return from(let("$0 i$1 $2, $3", op, width, a, b), width);
  }

  private String intrinsic(int width) {
    String name =
        pick(
            "smax umin sadd.sat uadd.sat ssub.sat usub.sat fshl fshr ctlz cttz abs ctpop bswap bitreverse smul.with.overflow usub.with.overflow");
    String type = "i" + width;
    String operands = type + " " + as(width);
    int more = name.startsWith("fsh") ? 2 : name.matches("s.*|u.*") ? 1 : 0;
    for (int i = 0; i < more; i++) {
      operands += ", " + type + " " + as(width);
    }
    if (name.endsWith("overflow")) {
      String pair = let("call {$0, i1} @llvm.$1.$0($2)", type, name, operands);
      return mix(
          from(let("extractvalue {$0, i1} $1, 0", type, pair), width),
          from(let("extractvalue {$0, i1} $1, 1", type, pair), 1));
    }
    return from(
        let(
            "call $0 @llvm.$1.$0($2$3)",
            type,
            name,
            operands,
            name.matches("c.*z|abs") ? ", i1 false" : ""),
        width);
  }

  private String real(String type) {
    int width = type.equals("float") ? 32 : 64;
    int source = Integer.parseInt(pick("8 64 100 128"));
    String a = let("bitcast i$0 $1 to $2", width, as(width), type);
    String b = let("$0 i$1 $2 to $3", pick("sitofp uitofp"), source, as(source), type);
    String r =
        switch (random.nextInt(4)) {
          case 0 ->
              let(
                  "call $0 @llvm.$1.f$2($0 $3)",
                  type,
                  pick("sqrt fabs floor ceil trunc rint round"),
                  width,
                  a);
          case 1 ->
              let(
                  "call $0 @llvm.ldexp.f$1.i32($0 $2, i32 $3)",
                  type,
                  width,
                  pick(a + " " + b),
                  let("ashr i32 $0, $1", as(32), pick("20 23")));
          default -> let("$0 $1 $2, $3", pick("fadd fsub fmul fdiv frem"), type, a, b);
        };
    String number =
        let("select i1 $0, $1 1.5, $1 $2", let("fcmp uno $0 $1, 0.0", type, r), type, r);
    String test =
        let("call i1 @llvm.is.fpclass.f$0($1 $2, i32 $3)", width, type, a, random.nextInt(1024));
    String cast =
        let(
            "call i$0 @llvm.fpto$1i.sat.i$0.f$2($3 $4)",
            source == 100 ? 32 : source,
            pick("s u"),
            width,
            type,
            r);
    return mix(
        mix(from(let("bitcast $0 $1 to i$2", type, number, width), width), from(test, 1)),
        from(cast, source == 100 ? 32 : source));
  }

  private String vector() {
    String a = let("bitcast i64 $0 to <4 x i16>", any());
    String b =
        let("insertelement <4 x i16> $0, i16 $1, i64 $2", a, as(16), let("and i64 $0, 3", any()));
    String c =
        let(
            "shufflevector <4 x i16> $0, <4 x i16> $1, <4 x i32> <i32 $2, i32 0, i32 $3, i32 7>",
            a,
            b,
            random.nextInt(8),
            random.nextInt(8));
    String mask = let("icmp slt <4 x i16> $0, $1", c, a);
    String d = let("$0 <4 x i16> $1, splat (i16 77)", pick("add mul udiv"), c);
    line(
        "call void @llvm.masked.store.v4i16.p0(<4 x i16> $0, ptr align 1 %m, <4 x i1> $1)",
        d, mask);
    String total =
        let("call i16 @llvm.vector.reduce.$0.v4i16(<4 x i16> $1)", pick("add xor smax umin"), d);
    return mix(from(total, 16), from(let("bitcast <4 x i1> $0 to i4", mask), 4));
  }

  private String memory() {
    int width = Integer.parseInt(pick("8 16 32 64"));
    String index = random.nextBoolean() ? let("and i64 $0, 3", any()) : "" + random.nextInt(4);
    String place =
        let(
            "getelementptr i8, ptr $0, i64 $1",
            let("getelementptr i32, ptr %m, i64 $0", index),
            random.nextInt(8));
    if (random.nextBoolean()) {
      line("store i$0 $1, ptr $2, align 1", width, as(width), place);
    } else if (random.nextBoolean()) {
      line(
          "call void @llvm.memmove.p0.p0.i64(ptr %m, ptr $0, i64 11, i1 false)",
          let("getelementptr i8, ptr %m, i64 $0", random.nextInt(20)));
    }
    return let(
        "load i64, ptr $0, align 1",
        let("getelementptr [4 x i64], ptr %m, i64 0, i64 $0", random.nextInt(3)));
  }

  private String lookUp() {
    String entry =
        let(
            "getelementptr inbounds {i8, i32}, ptr @table, i64 $0, i32 1",
            let("and i64 $0, 3", any()));
    return from(
        let("load i32, ptr $0", let("select i1 $0, ptr $1, ptr %m", condition(), entry)), 32);
  }

  private String condition() {
    return let("trunc i64 $0 to i1", let("lshr i64 $0, $1", any(), random.nextInt(8)));
  }

  private void start(String label) {
    line("$0:", label.substring(1));
    block = label;
  }

  /** The incoming value of a phi at the destination. */
  private String arm(String label, String destination) {
    start(label);
    String value = block();
    line("br label $0", destination);
    return "[" + value + ", " + block + "]";
  }

  private String branch() {
    String[] labels = {fresh(), fresh()};
    String skipping = "[" + any() + ", " + block + "]";
    line("br i1 $0, label $1, label $2", condition(), labels[0], labels[1]);
    String taken = arm(labels[0], labels[1]);
    start(labels[1]);
    return let("phi i64 $0, $1", skipping, taken);
  }

  private String cases() {
    String[] labels = {fresh(), fresh(), fresh()};
    String skipping = "[7, " + block + "]";
    line(
        "switch i2 $0, label $1 [\ni2 0, label $2\ni2 -1, label $3\n]",
        as(2),
        labels[0],
        labels[1],
        labels[2]);
    String arms = arm(labels[1], labels[2]) + ", " + arm(labels[0], labels[2]);
    start(labels[2]);
    return let("phi i64 $0, $1", arms, skipping);
  }

  /** With a way out at the top, and one at the bottom. */
  private String loop() {
    String[] names = Stream.generate(this::fresh).limit(7).toArray(String[]::new);
    String limit = let("and i64 $0, 3", any());
    String entry = block;
    line("br label $0", names[0]);
    start(names[0]);
    String sum = let("phi i64 [$0, $1], [$2, $3]", any(), entry, names[4], names[2]);
    String count = let("phi i64 [0, $0], [$1, $2]", entry, names[5], names[2]);
    line(
        "br i1 $0, label $1, label $2",
        let("icmp eq i64 $0, $1", count, limit),
        names[3],
        names[1]);
    start(names[1]);
    line("$0 = add i64 $1, 1\nbr label $2", names[4], block(sum, count), names[2]);
    start(names[2]);
    line("$0 = add nuw i64 $1, 1", names[5], count);
    line("br i1 $0, label $1, label $2", let("icmp ult i64 $0, 2", names[5]), names[0], names[3]);
    start(names[3]);
    return let("phi i64 [$0, $1], [$2, $3]", sum, names[0], names[4], names[2]);
  }
}
