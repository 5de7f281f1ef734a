package org.ulpgate.interpreter.ir;

/** A place in a source file. Lines and columns count from 1; line 0 stands for the whole file. */
public record Location(String file, int line, int column) {
  public static Location of(String file) {
    return new Location(file, 0, 0);
  }

  @Override
  public String toString() {
    return line == 0 ? file : file + ":" + line + ":" + column;
  }
}
