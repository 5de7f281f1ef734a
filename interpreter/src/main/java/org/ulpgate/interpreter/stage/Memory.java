package org.ulpgate.interpreter.stage;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.stage.Val.Cell;
import org.ulpgate.interpreter.stage.Val.Either;
import org.ulpgate.interpreter.stage.Val.Grid;
import org.ulpgate.interpreter.stage.Val.Pointer;
import org.ulpgate.interpreter.stage.Val.Wide;

/**
 * Buffers of bytes. An access out of bounds, to freed memory or a store to a constant is undefined,
 * and a byte that was never written is poison.
 */
final class Memory {
  private static final int MAX_BYTES = 1 << 26;

  /** The most places that one unknown address may stand for. */
  private static final int MAX_PLACES = 1 << 16;

  /** One allocation. */
  static final class Buffer {
    final long address;
    final @Nullable Piece[] bytes;
    boolean isConstant;
    boolean isFreed;

    private Buffer(long address, int size) {
      this.address = address;
      this.bytes = new Piece[size];
    }
  }

  record Place(Buffer buffer, int offset) {}

  /** One byte of a stored scalar of so many bytes. */
  record Piece(Val value, int index, int size) {}

  private final SymbolicRun run;
  private final Emitter s;
  private final List<Buffer> buffers = new ArrayList<>(List.of(new Buffer(0, 0)));

  /** Counts the stores, so that a caller can tell whether any was made. */
  long stores;

  Memory(SymbolicRun run) {
    this.run = run;
    this.s = run.scalars;
  }

  Pointer allocate(long size) {
    if (size < 0 || size > MAX_BYTES) {
      throw s.unsupported("with a buffer of " + size + " bytes");
    }
    run.count(size / Long.BYTES);
    buffers.add(new Buffer((long) buffers.size() << Integer.SIZE, (int) size));
    return new Pointer(buffers.get(buffers.size() - 1), 0, null, 0);
  }

  /** Buffers lie far apart, each at a multiple of 2^32. The one at zero is empty. */
  Pointer atAddress(long address) {
    long number = (address + (1L << 31)) >>> Integer.SIZE;
    Buffer buffer = buffers.get(number < buffers.size() ? (int) number : 0);
    return new Pointer(buffer, address - buffer.address, null, 0);
  }

  Val address(Val pointer) {
    if (pointer instanceof Either either) {
      return s.select(either.condition(), address(either.whenTrue()), address(either.whenFalse()));
    }
    Pointer p = pointer(pointer);
    Val base = s.index(p.buffer().address + p.offset());
    return p.index() == null ? base : s.op("addi", base, times(p.index(), p.scale()));
  }

  Pointer pointer(Val value) {
    if (value instanceof Pointer pointer) {
      return pointer;
    }
    throw s.unsupported("on this kind of pointer");
  }

  private Val times(Val index, long factor) {
    return factor == 1 ? index : s.op("muli", index, s.index(factor));
  }

  /** A pointer so many steps of a size further. */
  Val advance(Val pointer, Val steps, long size) {
    if (pointer instanceof Either either) {
      return new Either(
          either.condition(),
          advance(either.whenTrue(), steps, size),
          advance(either.whenFalse(), steps, size));
    }
    Pointer p = pointer(pointer);
    if (Emitter.isKnown(steps) || size == 0) {
      return p.plus(size == 0 ? 0 : s.known(steps) * size);
    }
    long scale = BigInteger.valueOf(size).gcd(BigInteger.valueOf(p.scale())).longValue();
    Val index = times(s.resize(steps, Long.SIZE, true), size / scale);
    if (p.index() != null) {
      index = s.op("addi", index, times(p.index(), p.scale() / scale));
    }
    return new Pointer(p.buffer(), p.offset(), index, scale);
  }

  /** The bytes of a scalar that a load or a store touches. */
  private int storedSize(Layout type) {
    return type.equals(Layout.POINTER) ? Long.BYTES : (s.width(type) + 7) / 8;
  }

  /** The members of an aggregate or a complex number as a struct; null for a scalar. */
  private Layout.@Nullable Struct members(Layout type) {
    if (type instanceof Layout.Array array) {
      if (array.is("vector") && storedSize(array.element()) * 8 != vectorBits(array.element())) {
        throw s.unsupported("on a vector whose elements are no whole bytes");
      }
      run.count(array.shape().count());
      return new Layout.Struct(
          Collections.nCopies((int) array.shape().count(), array.element()), true);
    }
    if (type instanceof Layout.Scalar scalar && scalar.type().isComplex()) {
      return new Layout.Struct(Collections.nCopies(2, Layout.of(scalar.type().part())), true);
    }
    return type instanceof Layout.Struct struct ? struct : null;
  }

  private int vectorBits(Layout element) {
    return element.equals(Layout.POINTER) ? Long.SIZE : s.width(element);
  }

  private Val member(Val pointer, Layout whole, Layout.Struct members, int i) {
    long offset =
        whole instanceof Layout.Struct ? members.offset(i) : i * members.fields().get(i).size();
    return advance(pointer, s.index(offset), 1);
  }

  Val load(Val pointer, Layout type) {
    if (pointer instanceof Either either) {
      return run.choose(
          either.condition(),
          () -> load(either.whenTrue(), type),
          () -> load(either.whenFalse(), type));
    }
    Layout.Struct members = members(type);
    if (members != null) {
      List<Val> items = new ArrayList<>();
      for (Layout field : members.fields()) {
        items.add(load(member(pointer, type, members, items.size()), field));
      }
      Grid grid =
          type instanceof Layout.Array array ? new Grid(array.shape(), items) : Grid.of(items);
      return Recasting.convert(run, grid, type);
    }
    Reach reach = reach(pointer(pointer), storedSize(type), "reads");
    return reach.count == 1
        ? read(reach.place(0), type)
        : s.lookUp(reach.index, reach.count, i -> read(reach.place(i), type));
  }

  void store(Val pointer, Val value, Layout type) {
    if (pointer instanceof Either either) {
      run.when(either.condition(), () -> store(either.whenTrue(), value, type));
      run.when(s.not(either.condition()), () -> store(either.whenFalse(), value, type));
      return;
    }
    Layout.Struct members = members(type);
    if (members != null) {
      List<Val> items = run.grid(Recasting.convert(run, value, members)).items();
      for (int i = 0; i < members.fields().size(); i++) {
        store(member(pointer, type, members, i), items.get(i), members.fields().get(i));
      }
      return;
    }
    int size = storedSize(type);
    run.op.require(
        type.equals(Layout.POINTER) || s.width(value) == s.width(type), "stores another type");
    Reach reach = reach(pointer(pointer), size, "writes");
    for (int i = 0; i < reach.count; i++) {
      Place place = reach.place(i);
      Val stored =
          reach.count == 1
              ? value
              : s.select(s.compare("eq", reach.index, s.index(i)), value, read(place, type));
      for (int k = 0; k < size; k++) {
        put(new Place(place.buffer, place.offset + k), new Piece(stored, k, size));
      }
    }
  }

  /** As memmove. */
  void copy(Val to, Val from, long size) {
    if (size != 0) {
      Place source = fixed(from, size, "reads");
      Place target = fixed(to, size, "writes");
      Piece[] pieces = pieces(source, (int) size, run.forks.state.stores);
      for (int k = 0; k < size; k++) {
        put(new Place(target.buffer, target.offset + k), pieces[k]);
      }
    }
  }

  private Place fixed(Val pointer, long size, String verb) {
    Reach reach = reach(pointer(pointer), size, verb);
    s.known(reach.index);
    run.count(size / Long.BYTES);
    return reach.place(0);
  }

  /** The places that a pointer may stand for, and the number of the one that it does. */
  private record Reach(Buffer buffer, long first, long step, int count, Val index) {
    Place place(int i) {
      return new Place(buffer, (int) (first + i * step));
    }
  }

  private Reach reach(Pointer p, long size, String verb) {
    Buffer buffer = p.buffer();
    long last = buffer.bytes.length - size;
    long first = p.index() == null ? p.offset() : Math.floorMod(p.offset(), p.scale());
    if (buffer.isFreed || (buffer.isConstant && verb.equals("writes"))) {
      throw run.forks.undefined(verb + (buffer.isFreed ? " freed memory" : " a constant"));
    }
    if (size < 0 || first < 0 || first > last) {
      throw run.forks.undefined(
          verb
              + " "
              + size
              + " bytes at offset "
              + first
              + " of a buffer of "
              + buffer.bytes.length);
    }
    if (p.index() == null) {
      return new Reach(buffer, first, 0, 1, s.index(0));
    }
    long count = (last - first) / p.scale() + 1;
    if (count > MAX_PLACES) {
      throw s.unsupported("with an unknown index into " + count + " places");
    }
    long skipped = Math.floorDiv(p.offset(), p.scale());
    Val index = skipped == 0 ? p.index() : s.op("addi", p.index(), s.index(skipped));
    s.assume(s.compare("ult", index, s.index(count)), verb + " out of bounds");
    return new Reach(buffer, first, p.scale(), (int) count, index);
  }

  private void put(Place place, Piece piece) {
    stores++;
    if (run.forks.state.conditions.isEmpty()) {
      place.buffer.bytes[place.offset] = piece;
    } else {
      run.forks.state.stores.put(place, piece);
    }
  }

  /** Makes a path's stores those of all. */
  void commit(Map<Place, Piece> made) {
    made.forEach((place, piece) -> place.buffer.bytes[place.offset] = piece);
    made.clear();
  }

  private Piece[] pieces(Place start, int size, Map<Place, Piece> made) {
    Piece[] pieces = new Piece[size];
    for (int k = 0; k < size; k++) {
      Piece piece = made.isEmpty() ? null : made.get(new Place(start.buffer, start.offset + k));
      piece = piece != null ? piece : start.buffer.bytes[start.offset + k];
      pieces[k] = piece != null ? piece : new Piece(s.poison(ElementType.integer(8)), 0, 1);
    }
    return pieces;
  }

  /** The scalar that the pieces are the whole of, if there is one. */
  private static @Nullable Val whole(Piece[] pieces) {
    for (int k = 0; k < pieces.length; k++) {
      if (!pieces[k].equals(new Piece(pieces[0].value, k, pieces.length))) {
        return null;
      }
    }
    return pieces[0].value;
  }

  private Val read(Place place, Layout type) {
    return read(pieces(place, storedSize(type), run.forks.state.stores), type);
  }

  private Val read(Piece[] pieces, Layout type) {
    boolean isPointer = type.equals(Layout.POINTER);
    Val bits = whole(pieces);
    if (bits instanceof Pointer || bits instanceof Either) {
      return isPointer ? bits : s.bitcast(address(bits), type);
    }
    if (bits != null && !isPointer && s.width(bits) == s.width(type)) {
      return s.bitcast(bits, type);
    }
    Val unwritten = s.poison(ElementType.integer(8));
    if (Arrays.stream(pieces).allMatch(piece -> piece.value.equals(unwritten))) {
      return ConstantValues.poison(run, type);
    }
    bits = Recasting.concatenate(s, Arrays.stream(pieces).map(this::byteOf).toList());
    return isPointer
        ? atAddress(s.known(bits))
        : s.bitcast(s.resize(bits, s.width(type), false), type);
  }

  private Val byteOf(Piece piece) {
    Val bits =
        piece.value instanceof Cell || piece.value instanceof Wide
            ? s.asInteger(piece.value)
            : address(piece.value);
    return s.resize(s.shift("shrui", bits, Byte.SIZE * piece.index), Byte.SIZE, false);
  }

  /** The stores of two paths, of which a condition tells the first. */
  Map<Place, Piece> join(Val condition, Map<Place, Piece> these, Map<Place, Piece> those) {
    Map<Place, Piece> both = new HashMap<>();
    // In order, so that every run numbers its nodes alike.
    SortedSet<Place> places =
        new TreeSet<>(Comparator.comparingLong(place -> place.buffer.address + place.offset));
    places.addAll(these.keySet());
    places.addAll(those.keySet());
    for (Place place : places) {
      if (!both.containsKey(place)) {
        Piece own =
            these.containsKey(place) ? these.get(place) : Objects.requireNonNull(those.get(place));
        int size =
            own.index == 0 && place.offset + own.size <= place.buffer.bytes.length ? own.size : 1;
        Layout type =
            size != own.size
                ? Layout.integer(8)
                : own.value instanceof Cell || own.value instanceof Wide
                    ? s.type(own.value)
                    : Layout.POINTER;
        Val joined =
            s.join(
                condition,
                read(pieces(place, size, these), type),
                read(pieces(place, size, those), type));
        for (int k = 0; k < size; k++) {
          both.put(new Place(place.buffer, place.offset + k), new Piece(joined, k, size));
        }
      }
    }
    return both;
  }
}
