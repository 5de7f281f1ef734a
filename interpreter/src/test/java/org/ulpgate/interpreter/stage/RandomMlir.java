package org.ulpgate.interpreter.stage;

import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A function of scf, affine, memref, vector, tensor and linalg. */
final class RandomMlir extends RandomProgram {
  private static final String BUFFER = "memref<3x4xi64>";
  private static final String TENSOR = "tensor<2x3xi64>";
  private static final String VECTOR = "vector<2x3xi64>";

  RandomMlir(long seed) {
    super(seed);
    line("func.func @f$0(%a: i64, %b: i64) -> i64 {\n%m = memref.alloca() : $1", seed, BUFFER);
    line("linalg.fill ins(%a : i64) outs(%m : $0)", BUFFER);
    line("return $0 : i64\n}", block());
  }

  @Override
  String mix(String a, String b) {
    return let(
        "arith.xori $0, $1 : i64",
        let("arith.muli $0, $1 : i64", a, let("arith.constant 1000003 : i64")),
        b);
  }

  @Override
  String statement(boolean mayNest) {
    return switch (random.nextInt(mayNest ? 10 : 4)) {
      case 0 -> let("arith.$0 $1, $2 : i64", pick("addi subi maxsi minui ori"), any(), any());
      case 1 -> buffer();
      case 2 -> vector();
      case 3 -> affine();
      case 4, 5 -> pool.size() < 12 ? tensor() : buffer();
      case 6 ->
          region(
              "scf.if " + let("arith.cmpi slt, $0, $1 : i64", any(), any()) + " -> i64 {",
              "} else {");
      case 7 -> region("scf.index_switch " + below(3) + " -> i64\ncase 1 {", "}\ndefault {");
      case 8 -> forLoop();
      default -> whileLoop();
    };
  }

  private String index(int value) {
    return let("arith.constant $0 : index", value);
  }

  private String below(int end) {
    return random.nextBoolean()
        ? index(random.nextInt(end))
        : let("index.remu $0, $1", let("index.castu $0 : i64 to index", any()), index(end));
  }

  private String number(String index) {
    return let("arith.index_cast $0 : index to i64", index);
  }

  private String values(int count) {
    return Stream.generate(this::any).limit(count).collect(Collectors.joining(", "));
  }

  private String region(String opening, String between) {
    String result = let(opening);
    line("scf.yield $0 : i64\n$1", block(), between);
    line("scf.yield $0 : i64\n}", block());
    return result;
  }

  private String forLoop() {
    String[] own = {fresh(), fresh()};
    boolean isAffine = random.nextBoolean();
    String bounds =
        isAffine
            ? "1 to 5 step " + pick("2 3")
            : below(2) + " to " + index(2) + " step " + index(1);
    String result =
        let(
            "$0.for $1 = $2 iter_args($3 = $4) -> i64 {",
            isAffine ? "affine" : "scf",
            own[0],
            bounds,
            own[1],
            any());
    line("$0.yield $1 : i64\n}", isAffine ? "affine" : "scf", block(own[1], number(own[0])));
    return result;
  }

  private String whileLoop() {
    String[] own = Stream.generate(this::fresh).limit(5).toArray(String[]::new);
    line(
        "$0:2 = scf.while ($1 = $2, $3 = $4) : (i64, index) -> (i64, index) {",
        own[0],
        own[1],
        any(),
        own[2],
        index(0));
    line(
        "scf.condition($0) $1, $2 : i64, index",
        let("index.cmp ult($0, $1)", own[2], below(3)),
        own[1],
        own[2]);
    line("} do {\n^bb0($0: i64, $1: index):", own[3], own[4]);
    line(
        "scf.yield $0, $1 : i64, index\n}",
        block(own[3]),
        let("index.add $0, $1", own[4], index(1)));
    return own[0] + "#0";
  }

  private String affine() {
    String x = let("index.sub $0, $1", below(50), index(25));
    String op = pick("apply min max");
    String results =
        "(d0 * 3 - s0) "
            + pick("floordiv ceildiv mod")
            + " 7 - -d0"
            + (op.equals("apply") ? "" : ", -(s0 + 2) * -2");
    return number(
        let(
            "affine.$0 affine_map<(d0)[s0] -> ($1)>($2)[$3]",
            op,
            results,
            x,
            index(random.nextInt(9))));
  }

  private String buffer() {
    line("memref.store $0, %m[$1, $2] : $3", any(), below(3), below(4), BUFFER);
    String type = "memref<2xi64, strided<[2], offset: ?>>";
    String row = let("memref.subview %m[$0, 1] [1, 2] [1, 2] : $1 to $2", below(3), BUFFER, type);
    String flat = let("memref.collapse_shape %m [[0, 1]] : $0 into memref<12xi64>", BUFFER);
    return mix(
        let("memref.load $0[$1] : $2", row, below(2), type),
        let("memref.load $0[$1] : memref<12xi64>", flat, below(12)));
  }

  private String vector() {
    String mask = let("vector.create_mask $0, $1 : vector<2x3xi1>", below(3), below(4));
    String map =
        random.nextBoolean()
            ? ", " + mask
            : " {permutation_map = affine_map<(d0, d1) -> (d1, d0)>}";
    String read =
        let(
            "vector.transfer_read %m[$0, $1], $2$3 : $4, $5",
            below(3), below(4), any(), map, BUFFER, VECTOR);
    String sum =
        let(
            "arith.addi $0, $1 : $2",
            read,
            let("vector.from_elements $0 : $1", values(6), VECTOR),
            VECTOR);
    line(
        "vector.transfer_write $0, %m[$1, $2], $3 : $4, $5",
        sum, below(3), below(4), mask, VECTOR, BUFFER);
    String turned = let("vector.transpose $0, [1, 0] : $1 to vector<3x2xi64>", sum, VECTOR);
    String row =
        let(
            "vector.extract $0[$1] : vector<2xi64> from vector<3x2xi64>",
            turned,
            random.nextInt(3));
    String other = let("vector.insert $0, $1[$2] : i64 into vector<2xi64>", any(), row, below(2));
    String both =
        let(
            "vector.shuffle $0, $1 [3, 0, $2, 2] : vector<2xi64>, vector<2xi64>",
            row,
            other,
            random.nextInt(4));
    String part =
        let(
            "vector.extract_strided_slice $0 {offsets = [1], sizes = [3], strides = [1]} : vector<4xi64> to vector<3xi64>",
            both);
    return let(
        "vector.reduction <$0>, $1 : vector<3xi64> into i64",
        pick("add mul xor maxsi minui"),
        part);
  }

  private String tensor() {
    String a = let("tensor.from_elements $0 : $1", values(6), TENSOR);
    String b = let("tensor.insert $0 into $1[$2, $3] : $4", any(), a, below(2), below(3), TENSOR);
    String named =
        let(
            "linalg.$0 ins($1, $2 : $3, $3) outs($1 : $3) -> $3",
            pick("add sub mul max min"),
            a,
            b,
            TENSOR);
    String turned =
        let(
            "linalg.transpose ins($0 : $1) outs($2 : tensor<3x2xi64>) permutation = [1, 0]",
            named,
            TENSOR,
            let("tensor.empty() : tensor<3x2xi64>"));
    String corner =
        let(
            "tensor.extract_slice $0[0, $1] [2, 2] [1, 1] : $2 to tensor<2x2xi64>",
            b,
            below(2),
            TENSOR);
    String product =
        let(
            "linalg.matmul ins($0, $1 : $2, tensor<3x2xi64>) outs($3 : tensor<2x2xi64>) -> tensor<2x2xi64>",
            a,
            turned,
            TENSOR,
            corner);
    String whole =
        let(
            "tensor.insert_slice $0 into $1[0, $2] [2, 2] [1, 1] : tensor<2x2xi64> into $3",
            product,
            named,
            below(2),
            TENSOR);
    String[] own = {fresh(), fresh()};
    String totals =
        let(
            """
            linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0)>],
              iterator_types = ["parallel", "reduction"]} ins($0 : $1) outs($2 : tensor<2xi64>) {
            ^bb0($3: i64, $4: i64):""",
            whole,
            TENSOR,
            let("tensor.splat $0 : tensor<2xi64>", any()),
            own[0],
            own[1]);
    line(
        "linalg.yield $0 : i64\n} -> tensor<2xi64>",
        mix(mix(own[1], own[0]), number(let("linalg.index 1 : index"))));
    return let("tensor.extract $0[$1] : tensor<2xi64>", totals, below(2));
  }
}
