package org.ulpgate.interpreter.ir;

import java.util.Map;

/**
 * A function.
 *
 * @param attributes all but its name and type, as in the generic form
 * @param body without ops if the function is only declared
 */
public record FuncOp(
    String name,
    Type.Signature type,
    Map<String, Attribute> attributes,
    Region body,
    Location location) {

  public static final String VISIBILITY = "sym_visibility";
  public static final String ARGUMENT_ATTRIBUTES = "arg_attrs";
  public static final String RESULT_ATTRIBUTES = "res_attrs";

  public FuncOp {
    attributes = new Attribute.Dictionary(attributes).entries();
  }

  /** The wrapper that the lowering to llvm adds for callers in C is no function of the user's. */
  public boolean isPublic() {
    return !name.startsWith("_mlir_ciface_")
        && (!(attributes.get(VISIBILITY) instanceof Attribute.Text text)
            || text.value().equals("public"));
  }

  public boolean isDeclaration() {
    return body.ops().isEmpty();
  }

  public FuncOp with(Region other) {
    return new FuncOp(name, type, attributes, other, location);
  }
}
