package org.ulpgate.interpreter.compile;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.V17;
import static org.objectweb.asm.Type.INT_TYPE;
import static org.ulpgate.interpreter.compile.VectorCalls.CLASS;

import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.kernel.Step;

/**
 * Emits the class of one loop over a legal kernel. For {@code x * x + 1} with a tally of {@code x <
 * 1} it is, in Java:
 *
 * <pre>{@code
 * static final FloatVector c2 = FloatVector.broadcast(FloatVector.SPECIES_512, 1f);
 *
 * public void run(Object[] arrays, int count, int[] tallies) {
 *   int[] in = (int[]) arrays[0], out = (int[]) arrays[1];
 *   IntVector tally = ZERO;
 *   for (int i = 0; i < count; i += 16) {
 *     FloatVector x = IntVector.fromArray(IntVector.SPECIES_512, in, i).reinterpretAsFloats();
 *     x.lanewise(MUL, x).lanewise(ADD, c2).reinterpretAsInts().intoArray(out, i);
 *     tally = tally.add(ZERO.blend(ONE, x.compare(LT, c2)));
 *   }
 *   tallies[0] = tally.reduceLanes(ADD);
 * }
 * }</pre>
 */
final class LoopGenerator {
  private static final Type SELF =
      Type.getObjectType("org/ulpgate/interpreter/compile/GeneratedLoop");
  private static final Type LOOP = Type.getType(Loop.class);
  private static final Type OBJECT = Type.getType(Object.class);

  private final Kernel kernel;
  private final int lanes;

  private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);

  private LoopGenerator(Kernel legal, int vectorBits) {
    // All values have the same lane count, so 32-bit ones fill half a register beside 64-bit ones.
    boolean wide = legal.steps().stream().anyMatch(step -> step.type().isWide());
    this.lanes = vectorBits / (wide ? Long.SIZE : Integer.SIZE);
    this.kernel =
        VectorModule.hasMasks(lanes) ? Masks.align(legal) : SignBits.replaceConditions(legal);
  }

  static Loop generate(Kernel kernel, int vectorBits) {
    byte[] bytes = new LoopGenerator(kernel, vectorBits).classFile();
    try {
      Class<?> loop = MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
      return (Loop) loop.getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot load a generated loop", e);
    }
  }

  private byte[] classFile() {
    writer.visit(V17, ACC_FINAL, SELF.getInternalName(), null, LOOP.getInternalName(), null);
    constructor();
    constants();
    run();
    return writer.toByteArray();
  }

  private GeneratorAdapter method(int access, String name, String descriptor) {
    return new GeneratorAdapter(access, new Method(name, descriptor), null, null, writer);
  }

  private void constructor() {
    GeneratorAdapter code = method(ACC_PUBLIC, "<init>", "()V");
    code.loadThis();
    code.invokeConstructor(LOOP, new Method("<init>", "()V"));
    code.returnValue();
    code.endMethod();
  }

  private void constants() {
    GeneratorAdapter code = method(ACC_STATIC, "<clinit>", "()V");
    VectorCalls calls = new VectorCalls(code, lanes);
    for (int i = 0; i < kernel.steps().size(); i++) {
      Step step = kernel.step(i);
      if (step.primitive() == Primitive.CONSTANT) {
        Type type = VectorCalls.vectorClass(step.type());
        writer.visitField(ACC_STATIC | ACC_FINAL, "c" + i, type.getDescriptor(), null, null);
        calls.constant(step.type(), step.operation().constant());
        code.putStatic(SELF, "c" + i, type);
      }
    }
    Set<String> declared = new HashSet<>();
    for (Step step : kernel.steps()) {
      if (declared.add(classField(step))) {
        writer.visitField(
            ACC_STATIC | ACC_FINAL, classField(step), CLASS.getDescriptor(), null, null);
        calls.concreteClass(laneType(step), step.type() == ScalarType.BOOL);
        code.putStatic(SELF, classField(step), CLASS);
      }
    }
    code.returnValue();
    code.endMethod();
  }

  /** A mask belongs to the type that was compared. */
  private ScalarType laneType(Step step) {
    Step origin = step;
    while (origin.operation().operandType() == ScalarType.BOOL) {
      origin = kernel.step(origin.operand(0));
    }
    return step.type() == ScalarType.BOOL ? origin.operation().operandType() : step.type();
  }

  private String classField(Step step) {
    return laneType(step) + (step.type() == ScalarType.BOOL ? "Mask" : "Vector");
  }

  /**
   * Tells the JIT the exact class of the value on the stack. Without this it falls back on profiles
   * that all loops share, and then boxes vectors at a twentieth of the speed.
   */
  private void pinClass(GeneratorAdapter code, Step step) {
    code.getStatic(SELF, classField(step), CLASS);
    code.swap();
    code.invokeVirtual(CLASS, new Method("cast", OBJECT, new Type[] {OBJECT}));
    code.checkCast(VectorCalls.vectorClass(step.type()));
    // JDK 17 also wants to see that a mask is not null.
    code.dup();
    code.invokeVirtual(OBJECT, new Method("getClass", CLASS, new Type[0]));
    code.pop();
  }

  private void run() {
    GeneratorAdapter code = method(ACC_PUBLIC, "run", "([Ljava/lang/Object;I[I)V");
    List<Integer> sources = columnLocals(code);
    List<Integer> tallies = new ArrayList<>();
    VectorCalls calls = new VectorCalls(code, lanes);
    for (int tally : kernel.tallies()) {
      calls.constant(kernel.step(tally).type(), 0);
      tallies.add(pinnedLocal(code, kernel.step(tally)));
    }
    int index = zeroedLocal(code);
    Label top = code.mark();
    Label done = code.newLabel();
    code.loadLocal(index);
    code.loadArg(1);
    code.ifICmp(GeneratorAdapter.GE, done);
    body(code, sources, tallies, index);
    code.iinc(index, lanes);
    code.goTo(top);
    code.mark(done);
    for (int i = 0; i < tallies.size(); i++) {
      code.loadArg(2);
      code.push(i);
      code.loadLocal(tallies.get(i));
      calls.sumOfLanes(kernel.step(kernel.tallies().get(i)).type());
      code.arrayStore(INT_TYPE);
    }
    code.returnValue();
    code.endMethod();
  }

  /** Puts each column's array in a local, or for a uniform its one value. */
  private List<Integer> columnLocals(GeneratorAdapter code) {
    List<Integer> locals = new ArrayList<>();
    List<ScalarType> types = new ArrayList<>(kernel.inputTypes());
    types.addAll(kernel.outputTypes());
    for (int i = 0; i < types.size(); i++) {
      Type held = VectorCalls.arrayClass(types.get(i));
      code.loadArg(0);
      code.push(i);
      code.arrayLoad(OBJECT);
      code.checkCast(held);
      if (i < kernel.inputCount() && kernel.step(i).primitive() == Primitive.UNIFORM) {
        held = held.getElementType();
        code.push(0);
        code.arrayLoad(held);
      }
      locals.add(code.newLocal(held));
      code.storeLocal(locals.get(i));
    }
    return locals;
  }

  private int pinnedLocal(GeneratorAdapter code, Step step) {
    pinClass(code, step);
    int local = code.newLocal(VectorCalls.vectorClass(step.type()));
    code.storeLocal(local);
    return local;
  }

  private static int zeroedLocal(GeneratorAdapter code) {
    int local = code.newLocal(INT_TYPE);
    code.push(0);
    code.storeLocal(local);
    return local;
  }

  /**
   * Whether a step is a uniform that serves only as a float to compute with. Broadcasting that
   * float halves the JIT's work on it, but early releases of JDK 17 then drop a NaN's payload.
   */
  private boolean isOnlyCoefficient(int index) {
    return kernel.step(index).primitive() == Primitive.UNIFORM
        && allUses(
            index,
            cast ->
                kernel.step(cast).primitive() == Primitive.BITCAST
                    && allUses(cast, use -> ignoresPayloads(kernel.step(use))));
  }

  private static boolean ignoresPayloads(Step step) {
    return step.primitive().isArithmetic() || step.type() == ScalarType.BOOL;
  }

  private boolean allUses(int index, IntPredicate test) {
    for (int i = index + 1; i < kernel.steps().size(); i++) {
      for (int k = 0; k < kernel.step(i).arity(); k++) {
        if (kernel.step(i).operand(k) == index && !test.test(i)) {
          return false;
        }
      }
    }
    return !kernel.outputs().contains(index);
  }

  private void body(
      GeneratorAdapter code, List<Integer> columns, List<Integer> tallies, int index) {
    VectorCalls calls = new VectorCalls(code, lanes);
    List<Runnable> values = new ArrayList<>();
    for (int i = 0; i < kernel.steps().size(); i++) {
      Step step = kernel.step(i);
      Type type = VectorCalls.vectorClass(step.type());
      String constant = "c" + i;
      switch (step.primitive()) {
        case CONSTANT -> {
          values.add(() -> code.getStatic(SELF, constant, type));
          continue;
        }
        case INPUT -> calls.load(step.type(), columns.get(i), index);
        case UNIFORM -> {
          if (isOnlyCoefficient(i)) {
            values.add(() -> {});
            continue;
          }
          calls.broadcast(step.type(), columns.get(i));
        }
        default -> {
          if (isOnlyCoefficient(step.operand(0))) {
            calls.broadcast(step.type(), columns.get(step.operand(0)));
          } else {
            calls.compute(kernel, step, values);
          }
        }
      }
      int local = pinnedLocal(code, step);
      values.add(() -> code.loadLocal(local));
    }
    for (int i = 0; i < kernel.outputs().size(); i++) {
      int output = kernel.outputs().get(i);
      values.get(output).run();
      calls.store(kernel.step(output).type(), columns.get(kernel.inputCount() + i), index);
    }
    for (int i = 0; i < tallies.size(); i++) {
      values.get(kernel.tallies().get(i)).run();
      Step flag = kernel.step(kernel.tallies().get(i));
      code.loadLocal(tallies.get(i));
      calls.add(flag.type());
      pinClass(code, flag);
      code.storeLocal(tallies.get(i));
    }
  }
}
