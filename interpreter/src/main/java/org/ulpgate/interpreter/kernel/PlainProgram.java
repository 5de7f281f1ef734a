package org.ulpgate.interpreter.kernel;

import java.util.Arrays;
import java.util.List;

/** The plain evaluator, lane by lane. */
final class PlainProgram implements Program {
  private final Kernel kernel;
  private final List<Column> inputs;
  private final List<Column> outputs;
  private final int[] tallies;

  PlainProgram(Kernel kernel, List<Column> inputs, List<Column> outputs) {
    this.kernel = kernel;
    this.inputs = inputs;
    this.outputs = outputs;
    this.tallies = new int[kernel.tallies().size()];
  }

  @Override
  public void run(int count) {
    Arrays.fill(tallies, 0);
    long[] arguments = new long[inputs.size()];
    for (int lane = 0; lane < count; lane++) {
      for (int i = 0; i < arguments.length; i++) {
        arguments[i] = inputs.get(i).get(kernel.step(i).primitive() == Primitive.INPUT ? lane : 0);
      }
      long[] values = kernel.trace(arguments);
      for (int i = 0; i < outputs.size(); i++) {
        outputs.get(i).set(lane, values[kernel.outputs().get(i)]);
      }
      for (int i = 0; i < tallies.length; i++) {
        tallies[i] += (int) values[kernel.tallies().get(i)];
      }
    }
  }

  @Override
  public int tally(int index) {
    return tallies[index];
  }
}
