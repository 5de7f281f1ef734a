package org.ulpgate.conformance.tool.gate.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.ulpgate.conformance.job.Digest;
import org.ulpgate.conformance.tool.run.Pair;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.text.Source;

/**
 * A source and its lowering as a baseline keeps them, so that a later lowering can be run against
 * this one. They stay packed until one differs.
 *
 * @param digest of the text
 * @param packed the text, in gzip and Base64
 */
public record RecordedProgram(String digest, String packed) {
  private static final int DIGEST_LENGTH = 16;

  public static RecordedProgram of(Pair pair) {
    String text = print(pair.source()) + Source.SEPARATOR + "\n" + print(pair.lowered());
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (GZIPOutputStream zip = new GZIPOutputStream(bytes)) {
      zip.write(text.getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new RecordedProgram(
        digest(text), Base64.getEncoder().encodeToString(bytes.toByteArray()));
  }

  /** The entry function first, then only those that it may lead to. */
  private static String print(ModuleOp module) {
    Map<String, FuncOp> kept = new LinkedHashMap<>();
    Deque<FuncOp> open = new ArrayDeque<>(List.of(module.entry()));
    for (FuncOp function = open.poll(); function != null; function = open.poll()) {
      if (kept.putIfAbsent(function.name(), function) == null) {
        function.body().allOps().stream()
            .flatMap(op -> op.attributes().values().stream())
            .filter(Attribute.Symbol.class::isInstance)
            .flatMap(
                symbol ->
                    Stream.ofNullable(module.functions().get(((Attribute.Symbol) symbol).name())))
            .forEach(open::add);
      }
    }
    return Modules.print(module.with(kept));
  }

  private static ModuleOp parse(Source text, Limits limits) {
    ModuleOp module = Modules.parse(text, limits);
    return module.enteredAt(module.functions().values().iterator().next());
  }

  private static String digest(String text) {
    return Digest.of(List.of(text)).substring(0, DIGEST_LENGTH);
  }

  /**
   * Unpacks it.
   *
   * @throws BadInputException if it is damaged
   */
  public Pair pair(Limits limits) {
    String name = "the recorded program " + digest;
    try (InputStream zip =
        new GZIPInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(packed)))) {
      String text = new String(zip.readNBytes(limits.fileBytes()), UTF_8);
      List<Source> both = Source.of(name, text).sections();
      if (digest(text).equals(digest) && both.size() == 2) {
        return new Pair(name, null, parse(both.get(0), limits), parse(both.get(1), limits));
      }
    } catch (IOException | IllegalArgumentException damaged) {
      // As for a wrong digest.
    }
    throw new BadInputException(Location.of(name), "it is damaged");
  }
}
