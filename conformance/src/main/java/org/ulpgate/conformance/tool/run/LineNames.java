package org.ulpgate.conformance.tool.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.ulpgate.conformance.strategy.Lines;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.eval.Listing;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.MachineModel;

/** Names the values of a lowered program as a machine computes them. */
final class LineNames {
  private LineNames() {}

  static Lines of(Listing listing, MachineModel machine) {
    List<Expr> values = new ArrayList<>(Element.flatten(listing.outputs()));
    int results = values.size();
    List<Lines.Line> lines = new ArrayList<>();
    for (Listing.Entry entry : listing.entries()) {
      Op op = entry.op();
      int number = op.location().line();
      String name = op.name() + (number > 0 ? " at line " + number : "");
      for (Expr part : Element.flatten(entry.results())) {
        values.add(part);
        lines.add(new Lines.Line(name, op.name().endsWith("select")));
      }
    }
    Kernel kernel = Kernel.of(Element.flatten(listing.inputs()), values).folded();
    Kernel fused = machine.fma() ? MachineModel.fuse(kernel, results) : kernel;
    return new Lines(
        new MachineModel(machine.flush(), false, Map.of()).apply(fused).folded(), lines);
  }
}
