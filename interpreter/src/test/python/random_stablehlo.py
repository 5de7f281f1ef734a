"""Seeded random StableHLO programs that return the result of every op."""

import dataclasses
import math
import random
import re

import ml_dtypes
import numpy as np

FLOATS = {"f16": np.float16, "bf16": ml_dtypes.bfloat16, "f32": np.float32, "f64": np.float64}
FLOATS |= {
    f"f{name}": getattr(ml_dtypes, f"float{name[0]}_{name[1:].lower()}")
    for name in (
        "8E4M3 8E4M3FN 8E4M3FNUZ 8E4M3B11FNUZ 8E5M2 8E5M2FNUZ 8E3M4 6E2M3FN 6E3M2FN 4E2M1FN"
    ).split()
}
USUAL = ["f16", "bf16", "f32", "f64"]
SIGNED = [f"i{width}" for width in (2, 4, 8, 16, 32, 64)]
INTEGERS = SIGNED + [f"u{name}" for name in SIGNED]
COMPLEX = ["complex<f32>", "complex<f64>"]
REAL = USUAL * 3 + list(FLOATS)
# The other interpreter rounds to an integer by adding a power of two that these cannot hold.
ROUNDED = [name for name in REAL if name not in ("f8E3M4", "f6E2M3FN")]
# No spec says what a NaN or an infinity becomes in these.
WITHOUT_NAN = ["f4E2M1FN", "f6E2M3FN", "f6E3M2FN"]
WITH_NAN = [name for name in REAL if name not in WITHOUT_NAN]
# MLIR prints more elements than this as a blob.
MAX_ELEMENTS = 100
NUMBERS = INTEGERS + REAL + COMPLEX * 2
ANY = NUMBERS + ["i1"] * 2
SPECIAL = [0.0, -0.0, 1.0, -1.0, 0.5, -0.5, 1.5, 2.5, -2.5, 2.0, 3.0, math.inf, -math.inf, math.nan]

# Name: arity and element types. The spec fixes every bit of these.
EXACT = {
    **dict.fromkeys(["add", "multiply", "maximum", "minimum"], (2, ANY)),
    "subtract": (2, NUMBERS),
    **dict.fromkeys(["divide", "remainder"], (2, INTEGERS + WITH_NAN)),
    "power": (2, INTEGERS),
    "negate": (1, NUMBERS),
    **dict.fromkeys(["abs", "sign"], (1, SIGNED + REAL)),
    "sqrt": (1, WITH_NAN),
    **dict.fromkeys(["floor", "ceil", "round_nearest_afz", "round_nearest_even"], (1, ROUNDED)),
    **dict.fromkeys(["and", "or", "xor"], (2, INTEGERS + ["i1"])),
    "not": (1, INTEGERS + ["i1"]),
    **dict.fromkeys(["shift_left", "shift_right_arithmetic", "shift_right_logical"], (2, INTEGERS)),
    **dict.fromkeys(["count_leading_zeros", "popcnt"], (1, INTEGERS)),
    "clamp": (3, ANY),
}
FUNCTIONS = "rsqrt cbrt exponential exponential_minus_one log log_plus_one sine cosine tan tanh"
APPROXIMATE = {
    **dict.fromkeys(FUNCTIONS.split() + ["logistic"], (1, USUAL + COMPLEX)),
    **dict.fromkeys(["atan2", "power"], (2, USUAL + COMPLEX)),
    **dict.fromkeys(["abs", "sign", "sqrt"], (1, COMPLEX)),
    "divide": (2, COMPLEX),
}


def part(element):
    return element.removeprefix("complex<").removesuffix(">")


def width(element):
    if element in COMPLEX:
        return 2 * width(part(element))
    return int(re.search(r"\d+", element)[0])


def tensor(shape, element):
    return "tensor<" + "".join(f"{extent}x" for extent in shape) + element + ">"


def array(name, values):
    return f"{name} = array<i64{': ' if values else ''}{', '.join(map(str, values))}>"


@dataclasses.dataclass
class Value:
    name: str
    shape: tuple
    element: str
    op: str = "argument"
    operands: tuple = ()
    exact: bool = True

    @property
    def type(self):
        return tensor(self.shape, self.element)


class Program:
    """One function. Only exact results feed later ops, so that no difference can spread."""

    def __init__(self, seed, length):
        self.random = random.Random(seed)
        self.lines, self.values, self.functions, self.names = [], [], [], 0
        self.elements = self.random.sample(ANY, 3)
        makers = [self.exact] * 12 + [self.approximate] * 4 + [self.compare, self.convert] * 2
        makers += [self.select, self.bitcast, self.reduce_precision, self.parts, self.iota]
        makers += [self.broadcast, self.reorder, self.slice, self.pad, self.dynamic_slice]
        makers += [self.concatenate, self.reduce, self.map, self.loop, self.branch, self.call]
        for _ in range(length):
            self.random.choice(makers)()

    def __str__(self):
        """A complex result is returned as its two parts, as Python cannot be handed it whole."""
        lines, returned = list(self.lines), []
        for value in self.values:
            if value.element in COMPLEX:
                real = tensor(value.shape, part(value.element))
                for op in "real", "imag":
                    lines.append(
                        f"{value.name}{op} = stablehlo.{op} {value.name} : ({value.type}) -> {real}"
                    )
                    returned.append((value.name + op, real))
            else:
                returned.append((value.name, value.type))
        names, types = (", ".join(column) for column in zip(*returned))
        head, end = f"func.func @main() -> ({types}) {{", f"return {names} : {types}\n}}"
        return "\n".join([head, *lines, end, *self.functions])

    def fresh(self, shape, element):
        self.names += 1
        return Value(f"%v{self.names}", tuple(shape), element)

    def op(self, name, operands, shape, element, attributes="", regions=(), exact=True):
        return self.ops(name, operands, [(shape, element)], attributes, regions, exact)[0]

    def ops(self, name, operands, types, attributes="", regions=(), exact=True):
        results = [self.fresh(*each) for each in types]
        for result in results:
            result.op, result.operands, result.exact = name, tuple(operands), exact
        self.lines.append(
            f"{', '.join(r.name for r in results)} = "
            f'"{name if "." in name else "stablehlo." + name}"'
            f"({', '.join(x.name for x in operands)}) "
            f"{'(' + ', '.join(regions) + ')' if regions else ''}"
            f" {{{attributes}}} : ({', '.join(x.type for x in operands)})"
            f" -> ({', '.join(r.type for r in results)})"
        )
        self.values += results
        return results

    def region(self, types, body):
        outer = self.lines, self.values
        arguments = [self.fresh(*each) for each in types]
        self.lines, self.values = [], self.values + arguments
        results = body(*arguments)
        lines = self.lines
        self.lines, self.values = outer
        declared = ", ".join(f"{x.name}: {x.type}" for x in arguments)
        returned = ", ".join(r.name for r in results)
        end = f"stablehlo.return {returned} : {', '.join(r.type for r in results)}"
        return "\n".join([f"{{ ^bb0({declared}):", *lines, end, "}"])

    def number(self, element, tame):
        draw = self.random
        if element in COMPLEX:
            return f"({self.number(part(element), tame)}, {self.number(part(element), tame)})"
        bits = width(element)
        if element in FLOATS:
            kind = draw.randrange(4)
            value = draw.choice(SPECIAL) if kind == 0 and not tame else draw.gauss(0, 2)
            with np.errstate(all="ignore"):
                pattern = int(np.array(value).astype(FLOATS[element]).view(f"u{(bits + 7) // 8}"))
            return f"0x{draw.getrandbits(bits) if kind == 1 and not tame else pattern:X}"
        if element == "i1":
            return draw.choice(["true", "false"])
        half = 1 << (bits - 1)
        edges = [0, 1, -1, 2, bits - 1, bits, half, half - 1, draw.randrange(-9, 10)]
        value = draw.choice(edges + [draw.getrandbits(bits)] * 4) % (2 * half)
        return str(value - 2 * half if value >= half and element in SIGNED else value)

    def literal(self, text, shape, element):
        return self.op(
            "constant", [], shape, element, f"value = dense<{text}> : {tensor(shape, element)}"
        )

    def constant(self, shape, element, tame=False):
        def nested(extents):
            if not extents:
                return self.number(element, tame)
            return "[" + ", ".join(nested(extents[1:]) for _ in range(extents[0])) + "]"

        splat = self.random.random() < 0.1
        return self.literal(
            nested(() if splat else shape) if math.prod(shape) else "", shape, element
        )

    def shape(self, least_rank=0):
        rank = self.random.randint(least_rank, 3)
        return tuple(self.random.choice([1, 2, 3, 4] * 8 + [0]) for _ in range(rank))

    def operand(self, elements=ANY, shape=None, least_rank=0):
        """An earlier result if one fits, and else a constant."""
        fitting = [
            value
            for value in self.values
            if value.exact
            and value.element in elements
            and shape in (None, value.shape)
            and len(value.shape) >= least_rank
            and math.prod(value.shape) <= 64
        ]
        if fitting and self.random.random() < 0.7:
            return self.random.choice(fitting)
        element = self.random.choice([e for e in self.elements if e in elements] or elements)
        return self.constant(self.shape(least_rank) if shape is None else shape, element)

    def like(self, x):
        return self.operand([x.element], x.shape)

    def exact(self, x=None):
        name = self.random.choice(
            [n for n, (_, types) in EXACT.items() if not x or x.element in types]
        )
        arity, elements = EXACT[name]
        x = x or self.operand(elements)
        operands = [x] + [self.like(x) for _ in range(arity - 1)]
        if name == "clamp" and self.random.random() < 0.3:
            operands = [self.operand([x.element], ()), x, self.operand([x.element], ())]
        if name in ("divide", "remainder") and x.element in INTEGERS:
            # The other interpreter traps on a divisor of zero.
            zero, one = (
                self.literal(n if math.prod(x.shape) else "", x.shape, x.element) for n in (0, 1)
            )
            equal = "comparison_direction = #stablehlo<comparison_direction EQ>"
            is_zero = self.op("compare", [operands[1], zero], x.shape, "i1", equal)
            operands[1] = self.op("select", [is_zero, one, operands[1]], x.shape, x.element)
        return self.op(name, operands, x.shape, x.element)

    def approximate(self):
        name, (arity, elements) = self.random.choice(list(APPROXIMATE.items()))
        element, shape = self.random.choice(elements), self.shape()
        # The other interpreter is only as good as C++'s complex functions, so no extremes.
        tame = element in COMPLEX or name == "logistic"
        operands = [self.constant(shape, element, tame) for _ in range(arity)]
        self.op(name, operands, shape, part(element) if name == "abs" else element, exact=False)

    def compare(self):
        x = self.operand()
        directions = ["EQ", "NE"] + ([] if x.element in COMPLEX else ["LT", "LE", "GT", "GE"])
        direction = f"#stablehlo<comparison_direction {self.random.choice(directions)}>"
        self.op("compare", [x, self.like(x)], x.shape, "i1", f"comparison_direction = {direction}")

    def select(self):
        x = self.operand()
        condition = self.operand(["i1"], self.random.choice([x.shape, ()]))
        self.op("select", [condition, x, self.like(x)], x.shape, x.element)

    def convert(self):
        x = self.operand()
        targets = [e for e in ANY if e not in WITHOUT_NAN or x.element in INTEGERS + WITHOUT_NAN]
        self.op("convert", [x], x.shape, self.random.choice(targets))

    def bitcast(self):
        # Of a constant, since the bits of a computed NaN are open.
        source, target = self.random.choices([e for e in INTEGERS + REAL if width(e) != 6], k=2)
        shape = self.shape()[:1] if min(width(source), width(target)) > 2 else ()
        wide = shape + (max(width(source), width(target)) // min(width(source), width(target)),)
        x = self.constant(wide if width(source) < width(target) else shape, source)
        self.op("bitcast_convert", [x], wide if width(source) > width(target) else shape, target)

    def reduce_precision(self):
        x = self.operand(USUAL)
        exponent, fraction = (
            self.random.randint(1, 12),
            self.random.choice([0, 1, 2, 3, 7, 10, 23, 40]),
        )
        bits = f"exponent_bits = {exponent} : i32, mantissa_bits = {fraction} : i32"
        self.op("reduce_precision", [x], x.shape, x.element, bits)

    def parts(self):
        x = self.operand(REAL + COMPLEX)
        self.op(self.random.choice(["real", "imag"]), [x], x.shape, part(x.element))
        if x.element in FLOATS:
            self.op("is_finite", [x], x.shape, "i1")
        if x.element in ("f32", "f64"):
            self.op("complex", [x, self.like(x)], x.shape, f"complex<{x.element}>")

    def iota(self):
        shape = self.shape(1)
        dimension = self.random.randrange(len(shape))
        x = self.op("iota", [], shape, self.random.choice(NUMBERS), f"iota_dimension = {dimension}")
        self.op("get_dimension_size", [x], (), "i32", f"dimension = {dimension}")

    def listed(self, values):
        return self.literal(list(values), (len(values),), "i64")

    def broadcast(self):
        x = self.operand()
        shape = [2] * (len(x.shape) + self.random.randrange(2))
        dimensions = self.random.sample(range(len(shape)), len(x.shape))
        for dimension, extent in zip(dimensions, x.shape):
            shape[dimension] = self.random.randint(1, 3) if extent == 1 else extent
        attribute = array("broadcast_dimensions", dimensions)
        if math.prod(shape) > MAX_ELEMENTS:
            return
        if shape and self.random.random() < 0.3:
            self.op(
                "dynamic_broadcast_in_dim", [x, self.listed(shape)], shape, x.element, attribute
            )
        else:
            self.op("broadcast_in_dim", [x], shape, x.element, attribute)

    def reorder(self):
        x = self.operand(least_rank=1)
        order = self.random.sample(range(len(x.shape)), len(x.shape))
        shape = [x.shape[dimension] for dimension in order]
        self.op("transpose", [x], shape, x.element, array("permutation", order))
        self.op("reverse", [x], x.shape, x.element, array("dimensions", order[1:]))
        self.op("reshape", [x], shape, x.element)
        self.op(
            "dynamic_reshape", [x, self.listed([math.prod(shape)])], [math.prod(shape)], x.element
        )

    def slice(self):
        x = self.operand(least_rank=1)
        starts = [self.random.randint(0, extent // 2) for extent in x.shape]
        limits = [self.random.randint((start + n + 1) // 2, n) for start, n in zip(starts, x.shape)]
        strides = [self.random.randint(1, 3) for _ in x.shape]
        bounds = map(
            array, ["start_indices", "limit_indices", "strides"], [starts, limits, strides]
        )
        shape = [len(range(*each)) for each in zip(starts, limits, strides)]
        self.op("slice", [x], shape, x.element, ", ".join(bounds))

    def pad(self):
        x = self.operand(least_rank=1)
        lows, highs, gaps = (
            [self.random.randint(least, 2) for _ in x.shape] for least in (-2, -2, 0)
        )
        shape = [
            n + max(n - 1, 0) * g + lo + hi for n, g, lo, hi in zip(x.shape, gaps, lows, highs)
        ]
        names = ["edge_padding_low", "edge_padding_high", "interior_padding"]
        if min(shape) >= 0 and math.prod(shape) <= MAX_ELEMENTS:
            operands = [x, self.operand([x.element], ())]
            self.op(
                "pad", operands, shape, x.element, ", ".join(map(array, names, [lows, highs, gaps]))
            )

    def dynamic_slice(self):
        x = self.operand(least_rank=1)
        sizes = [self.random.randint(min(1, extent), extent) for extent in x.shape]
        # The other interpreter reads an unsigned index as signed.
        index = self.random.choice(SIGNED)
        corner = [self.operand([index], ()) for _ in sizes]
        self.op("dynamic_slice", [x, *corner], sizes, x.element, array("slice_sizes", sizes))
        update = self.operand([x.element], tuple(sizes))
        self.op("dynamic_update_slice", [x, update, *corner], x.shape, x.element)

    def concatenate(self):
        x = self.operand(least_rank=1)
        d = self.random.randrange(len(x.shape))
        y = self.operand([x.element], x.shape[:d] + (self.random.randint(0, 2),) + x.shape[d + 1 :])
        shape = x.shape[:d] + (x.shape[d] + 2 * y.shape[d],) + x.shape[d + 1 :]
        if math.prod(shape) <= MAX_ELEMENTS:
            self.op("concatenate", [y, x, y], shape, x.element, f"dimension = {d}")

    def reduce(self):
        x = self.operand(least_rank=1)
        inputs = [x, self.operand(shape=x.shape)][: self.random.randint(1, 2)]
        dimensions = self.random.sample(range(len(x.shape)), self.random.randint(0, len(x.shape)))
        kept = [extent for d, extent in enumerate(x.shape) if d not in dimensions]

        def body(*arguments):
            pairs = zip(arguments, arguments[len(inputs) :])
            names = ["add", "multiply", "maximum", "minimum"]
            return [self.op(self.random.choice(names), pair, (), pair[0].element) for pair in pairs]

        initial = [self.operand([each.element], ()) for each in inputs]
        region = self.region([((), each.element) for each in inputs] * 2, body)
        results = [(kept, each.element) for each in inputs]
        self.ops("reduce", inputs + initial, results, array("dimensions", dimensions), [region])

    def map(self):
        x = self.operand()
        operands = [x, self.like(x)]
        region = self.region([((), x.element)] * 2, lambda a, _: [self.exact(self.exact(a))])
        dimensions = array("dimensions", list(range(len(x.shape))))
        self.op("map", operands, x.shape, x.element, dimensions, [region])

    def loop(self):
        x = self.operand()
        zero, one, end = (self.literal(n, (), "i32") for n in (0, 1, self.random.randrange(6)))
        less = "comparison_direction = #stablehlo<comparison_direction LT>"
        state = [((), "i32"), (x.shape, x.element)]
        condition = self.region(state, lambda i, _: [self.op("compare", [i, end], (), "i1", less)])
        body = self.region(state, lambda i, y: [self.op("add", [i, one], (), "i32"), self.exact(y)])
        self.ops("while", [zero, x], state, regions=[condition, body])

    def branch(self):
        x = self.operand()
        name, index, count = self.random.choice([("if", "i1", 2), ("case", "i32", 3)])
        selector = self.operand([index], ())
        regions = [self.region([], lambda: [self.exact(x)]) for _ in range(count)]
        self.op(name, [selector], x.shape, x.element, regions=regions)

    def call(self):
        x = self.operand()
        name = f"@f{len(self.functions)}"
        self.functions.append(
            f"""func.func private {name}(%x: {x.type}) -> {x.type} {{
              %t = stablehlo.tuple %x, %x : tuple<{x.type}, {x.type}>
              %y = stablehlo.get_tuple_element %t[1] : (tuple<{x.type}, {x.type}>) -> {x.type}
              %z = stablehlo.optimization_barrier %y : {x.type}
              return %z : {x.type}
            }}"""
        )
        self.op("func.call", [x], x.shape, x.element, f"callee = {name}")
