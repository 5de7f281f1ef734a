"""Seeded random programs of products, windows, gather, scatter and sort."""

import math
from collections.abc import Sequence

from random_stablehlo import COMPLEX, INTEGERS, MAX_ELEMENTS, USUAL, Program, Value, array, tensor

SUMMED = INTEGERS + USUAL * 3 + COMPLEX * 2
COMBINERS = ["add", "multiply", "maximum", "minimum"]
INDICES = ["i8", "i32", "i64"]


def fields(kind: str, **lists: object) -> str:
    return f"#stablehlo.{kind}<" + ", ".join(f"{k} = {v}" for k, v in lists.items()) + ">"


def padding(pairs: list[list[int]]) -> str:
    return f"padding = dense<{pairs or ''}> : {tensor((len(pairs), 2), 'i64')}"


def places(extent: int, size: int, stride: int, pad: list[int], base: int, own: int) -> int:
    padded = ((extent - 1) * base + 1 if extent else 0) + sum(pad)
    return max(0, (padded - (size - 1) * own - 1) // stride + 1)


def placed(values: Sequence[object], at: list[int]) -> list:
    return [values[at.index(d)] for d in range(len(at))]


class TensorProgram(Program):
    """Both interpreters sum in index order, so every result must have the same bits."""

    def __init__(self, seed: int, length: int) -> None:
        super().__init__(seed, 0)
        makers = [self.dot, self.convolve, self.window, self.gather, self.scatter] * 2
        makers += [self.select_and_scatter, self.sort, self.exact]
        while len(self.values) < 3 * length:
            before = len(self.lines), len(self.values)
            self.random.choice(makers)()
            if any(math.prod(value.shape) > MAX_ELEMENTS for value in self.values):
                del self.lines[before[0] :], self.values[before[1] :]

    def numbers(self, count: int, low: int, high: int) -> list[int]:
        return [self.random.randint(low, high) for _ in range(count)]

    def order(self, rank: int) -> list[int]:
        return self.random.sample(range(rank), rank)

    def combiner(self, elements: list[str], names: Sequence[str] = COMBINERS) -> str:
        def body(*arguments: Value) -> list[Value]:
            pairs = zip(arguments, arguments[len(elements) :])
            return [self.op(self.random.choice(names), pair, (), pair[0].element) for pair in pairs]

        return self.region([((), element) for element in elements] * 2, body)

    def comparator(self, elements: list[str], directions: list[str]) -> str:
        direction = f"#stablehlo<comparison_direction {self.random.choice(directions)}>"
        attribute = f"comparison_direction = {direction}"
        return self.region(
            [((), element) for element in elements for _ in "ab"],
            lambda *x: [self.op("compare", x[:2], (), "i1", attribute)],
        )

    def dot(self) -> None:
        lhs = self.operand(SUMMED + ["i1"])
        if 0 in lhs.shape:  # The other interpreter aborts on a sum of no terms.
            return
        batch = self.random.randint(0, len(lhs.shape))
        paired = self.order(len(lhs.shape))[: self.random.randint(batch, len(lhs.shape))]
        extents = [lhs.shape[d] for d in paired] + self.numbers(self.random.randint(0, 2), 1, 3)
        at = self.order(len(extents))
        rhs = self.operand([lhs.element], tuple(placed(extents, at)))
        shape = extents[:batch] + [n for d, n in enumerate(lhs.shape) if d not in paired]
        shape += [rhs.shape[d] for d in sorted(at[len(paired) :])]
        numbers = fields(
            "dot",
            lhs_batching_dimensions=paired[:batch],
            rhs_batching_dimensions=at[:batch],
            lhs_contracting_dimensions=paired[batch:],
            rhs_contracting_dimensions=at[batch : len(paired)],
        )
        wider = {"bf16": "f32", "f16": "f32", "i8": "i32", "ui8": "ui32", "f32": "bf16"}
        element = self.random.choice([lhs.element, wider.get(lhs.element, lhs.element)])
        self.op("dot_general", [lhs, rhs], shape, element, f"dot_dimension_numbers = {numbers}")

    def convolve(self) -> None:
        rank = self.random.randint(0, 2)
        batches, groups = self.random.choice([(1, 1), (2, 1), (1, 2), (1, 3)])
        batch, inputs, outputs = self.numbers(3, 1, 2)
        outputs *= batches * groups
        extents = self.numbers(rank, 2, 4)
        sizes, strides, base, own = (self.numbers(rank, 1, 2) for _ in range(4))
        pads = [self.numbers(2, -1, 2) for _ in range(rank)]
        counts = list(map(places, extents, sizes, strides, pads, base, own))
        layouts = [self.order(rank + 2) for _ in range(3)]
        # The other interpreter aborts where the result's features come before its batch.
        layouts[2][:2] = sorted(layouts[2][:2])
        lhs = self.operand(
            SUMMED, tuple(placed([batch * batches, inputs * groups, *extents], layouts[0]))
        )
        rhs = self.operand([lhs.element], tuple(placed([outputs, inputs, *sizes], layouts[1])))
        text = [
            ", ".join(placed([*letters, *map(str, range(rank))], layout))
            for letters, layout in zip(["bf", "oi", "bf"], layouts)
        ]
        reverse = ", ".join(self.random.choice(["true", "false"]) for _ in range(rank))
        attributes = [
            "dimension_numbers = #stablehlo.conv<[{}]x[{}]->[{}]>".format(*text),
            f"batch_group_count = {batches}, feature_group_count = {groups}",
            f"window_reversal = array<i1{': ' * bool(rank)}{reverse}>",
            padding(pads),
            *map(array, ["window_strides", "lhs_dilation", "rhs_dilation"], [strides, base, own]),
        ]
        shape = placed([batch, outputs, *counts], layouts[2])
        self.op("convolution", [lhs, rhs], shape, lhs.element, ", ".join(attributes))

    def window(self) -> None:
        x = self.operand(least_rank=1)
        inputs = [x, self.operand(shape=x.shape)][: self.random.randint(1, 2)]
        lists = [self.numbers(len(x.shape), 1, 2) for _ in range(4)]
        pads = [self.numbers(2, -(extent > 1), 2) for extent in x.shape]
        shape = list(map(places, x.shape, *lists[:2], pads, *lists[2:]))
        names = ["window_dimensions", "window_strides", "base_dilations", "window_dilations"]
        self.ops(
            "reduce_window",
            inputs + [self.operand([each.element], ()) for each in inputs],
            [(shape, each.element) for each in inputs],
            ", ".join([padding(pads), *map(array, names, lists)]),
            [self.combiner([each.element for each in inputs])],
        )

    def select_and_scatter(self) -> None:
        x = self.operand(INTEGERS + USUAL, tuple(self.numbers(self.random.randint(1, 3), 2, 4)))
        sizes, strides = (self.numbers(len(x.shape), 1, 2) for _ in range(2))
        pads = [self.numbers(2, 0, size - 1) for size in sizes]
        ones = [1] * len(sizes)
        source = self.operand(
            [x.element], tuple(map(places, x.shape, sizes, strides, pads, ones, ones))
        )
        lists = map(array, ["window_dimensions", "window_strides"], [sizes, strides])
        self.op(
            "select_and_scatter",
            # The spec leaves open how often the initial value is added.
            [x, source, self.literal("0.0" if x.element in USUAL else "0", (), x.element)],
            x.shape,
            x.element,
            ", ".join([padding(pads), *lists]),
            [self.comparator([x.element], ["GE", "LT"]), self.combiner([x.element], ["add"])],
        )

    def sort(self) -> None:
        keys = self.operand(INTEGERS, least_rank=1)
        inputs = [keys, self.operand(shape=keys.shape)][: self.random.randint(1, 2)]
        dimension = self.random.randrange(-len(keys.shape), len(keys.shape))
        self.ops(
            "sort",
            inputs,
            [(each.shape, each.element) for each in inputs],
            f"dimension = {dimension}, is_stable = true",
            [self.comparator([each.element for each in inputs], ["GT", "LT"])],
        )

    def slices(self) -> tuple[Value, Value, list[int], list[int], list[object]]:
        """An operand, indices, the sizes of a slice, the shape of all, and dimension numbers."""
        x = self.operand(shape=tuple(self.numbers(self.random.randint(1, 3), 1, 4)))
        roles = [self.random.choice("wwcb") for _ in x.shape]
        window, collapsed, batch = ([d for d, r in enumerate(roles) if r == role] for role in "wcb")
        sizes = [self.random.randint(1, n) if r == "w" else 1 for n, r in zip(x.shape, roles)]
        indexed = self.random.sample(
            window + collapsed, self.random.randint(0, len(roles) - len(batch))
        )
        extents = [x.shape[d] for d in batch] + self.numbers(self.random.randint(0, 2), 1, 3)
        implicit = len(indexed) == 1 and self.random.random() < 0.5
        extents += [] if implicit else [len(indexed)]
        at = self.order(len(extents))
        vector = len(at) if implicit else at[-1]
        shape = placed(extents, at)

        def nested(rest: list[int]) -> object:
            return (
                [nested(rest[1:]) for _ in range(rest[0])] if rest else self.random.randint(-2, 4)
            )

        text = nested(shape) if math.prod(shape) else ""
        indices = self.literal(text, shape, self.random.choice(INDICES))
        across = [n for d, n in enumerate(shape) if d != vector]
        offsets = sorted(self.order(len(across) + len(window))[: len(window)])
        for offset, d in zip(offsets, window):
            across.insert(offset, sizes[d])
        numbers = [offsets, collapsed, batch, at[: len(batch)], indexed, vector]
        return x, indices, sizes, across, numbers

    def gather(self) -> None:
        x, indices, sizes, shape, numbers = self.slices()
        names = "offset_dims collapsed_slice_dims operand_batching_dims"
        names += " start_indices_batching_dims start_index_map index_vector_dim"
        stated = fields("gather", **dict(zip(names.split(), numbers)))
        attributes = f"dimension_numbers = {stated}, {array('slice_sizes', sizes)}"
        self.op("gather", [x, indices], shape, x.element, attributes)

    def scatter(self) -> None:
        x, indices, _, shape, numbers = self.slices()
        names = "update_window_dims inserted_window_dims input_batching_dims"
        names += " scatter_indices_batching_dims scatter_dims_to_operand_dims index_vector_dim"
        stated = fields("scatter", **dict(zip(names.split(), numbers)))
        # The other interpreter updates its operand in place, so it gets a copy of its own.
        x = self.op("reverse", [x], x.shape, x.element, array("dimensions", []))
        self.values.pop()
        operands = [x, indices, self.operand([x.element], tuple(shape))]
        attributes = f"scatter_dimension_numbers = {stated}"
        self.op("scatter", operands, x.shape, x.element, attributes, [self.combiner([x.element])])
