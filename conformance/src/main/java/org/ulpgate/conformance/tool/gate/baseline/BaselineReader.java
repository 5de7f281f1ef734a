package org.ulpgate.conformance.tool.gate.baseline;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.result.Coverage;
import org.ulpgate.conformance.result.Property;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.text.Source;
import org.ulpgate.numerics.measure.Defect;

/** Reads a baseline. It refuses any line that it does not know, as that might be a bound. */
final class BaselineReader {
  /** Past the exponents of a double, and short of any that would be slow to compute with. */
  private static final int MAX_SCALE = 400;

  private final Source source;
  private final SortedMap<String, List<BaselineEntry>> entries = new TreeMap<>();
  private final Map<String, RecordedProgram> programs = new HashMap<>();
  private long format;

  /** One {@code key: value} line. */
  private record Field(String key, String value, Location keyAt, Location valueAt) {
    BadInputException expected(String what) {
      return new BadInputException(valueAt, "expected " + what + ", not '" + value + "'");
    }
  }

  BaselineReader(Source source) {
    this.source = source;
  }

  Baseline read() {
    List<Field> fields = fields();
    if (fields.isEmpty() || !fields.get(0).key.equals("format")) {
      throw new BadInputException(
          fields.isEmpty() ? new Location(source.name(), 1, 1) : fields.get(0).keyAt,
          "this is not a baseline: expected 'format: " + Baseline.FORMAT + "'");
    }
    format = whole(fields.get(0));
    if (format < 1 || format > Baseline.FORMAT) {
      throw new BadInputException(
          fields.get(0).valueAt,
          "this ulpgate reads baselines up to format " + Baseline.FORMAT + "; upgrade it");
    }
    Field last = fields.get(fields.size() - 1);
    if (!last.key.equals("end") || !last.value.isEmpty()) {
      throw new BadInputException(
          last.keyAt, "the last line is not 'end', so the baseline may have been cut short");
    }
    List<List<Field>> blocks =
        split(fields.subList(1, fields.size() - 1), Set.of("check", "packed"));
    for (List<Field> block : blocks) {
      if (block.get(0).key.equals("packed")) {
        String packed = block.stream().skip(1).map(Field::key).collect(joining());
        programs.put(block.get(0).value, new RecordedProgram(block.get(0).value, packed));
      }
    }
    blocks.stream().filter(block -> !block.get(0).key.equals("packed")).forEach(this::add);
    return new Baseline((int) format, entries);
  }

  /** A block starts with the first line, and with each that has one of the keys. */
  private static List<List<Field>> split(List<Field> fields, Set<String> headings) {
    List<List<Field>> blocks = new ArrayList<>();
    for (Field field : fields) {
      if (blocks.isEmpty() || headings.contains(field.key)) {
        blocks.add(new ArrayList<>());
      }
      blocks.get(blocks.size() - 1).add(field);
    }
    return blocks;
  }

  private List<Field> fields() {
    List<Field> fields = new ArrayList<>();
    String[] lines = source.text().split("\n", -1);
    for (int i = 0; i < lines.length; i++) {
      String line = lines[i].strip();
      if (line.isEmpty() || line.startsWith("#")) {
        continue;
      }
      Location at = new Location(source.name(), i + 1, lines[i].indexOf(line) + 1);
      if (line.startsWith("<<<<<<<")) {
        throw new BadInputException(
            at, "a merge conflict; keep one side and run 'ulpgate gate --update'");
      }
      int colon = line.indexOf(':');
      String value = colon < 0 ? "" : line.substring(colon + 1).strip();
      Location valueAt =
          new Location(at.file(), i + 1, at.column() + line.length() - value.length());
      fields.add(
          new Field(colon < 0 ? line : line.substring(0, colon).strip(), value, at, valueAt));
    }
    return fields;
  }

  private void add(List<Field> check) {
    Field heading = check.get(0);
    if (!heading.key.equals("check") || heading.value.isEmpty()) {
      throw new BadInputException(heading.keyAt, "expected 'check: NAME'");
    }
    List<List<Field>> blocks = split(check, Set.of("part"));
    Map<String, BaselineEntry> parts = new LinkedHashMap<>();
    for (List<Field> block : blocks) {
      Field first = block.get(0);
      String part = first.key.equals("part") ? Baseline.stored(first.value) : "";
      boolean isOnlyAHeading = part.isEmpty() && block.size() == 1 && blocks.size() > 1;
      if (!isOnlyAHeading
          && parts.put(part, new Block(first, block.subList(1, block.size())).entry(part))
              != null) {
        throw new BadInputException(first.valueAt, part + " is recorded twice");
      }
    }
    if (entries.put(Baseline.stored(heading.value), List.copyOf(parts.values())) != null) {
      throw new BadInputException(heading.valueAt, heading.value + " is recorded twice");
    }
  }

  /** The lines of one entry. Each is taken once, and none may be left over. */
  private final class Block {
    private final Field heading;
    private final Map<String, Field> rest = new LinkedHashMap<>();
    private final List<String> problems = new ArrayList<>();

    Block(Field heading, List<Field> body) {
      this.heading = heading;
      for (Field field : body) {
        if (field.key.equals("problem")) {
          problems.add(Baseline.stored(field.value));
        } else if (rest.put(field.key, field) != null) {
          throw new BadInputException(field.keyAt, "'" + field.key + "' stands twice");
        }
      }
    }

    BaselineEntry entry(String part) {
      Verdict verdict = constant(required("verdict"), Verdict.values());
      String type = take("type").map(Field::value).orElse("");
      Optional<RecordedProgram> program = take("program").map(this::program);
      List<String> unlowered =
          take("unlowered").map(ops -> List.of(ops.value.split(", *"))).orElse(List.of());
      long assertions = take("assertions").map(BaselineReader::count).orElse(0L);
      Optional<RecordedFigures> measurement =
          rest.containsKey("coverage") || rest.containsKey("budget")
              ? Optional.of(measurement())
              : Optional.empty();
      if (!rest.isEmpty()) {
        Field unknown = rest.values().iterator().next();
        throw new BadInputException(unknown.keyAt, "unexpected '" + unknown.key + "'");
      }
      if (measurement.isEmpty() && assertions == 0 && problems.isEmpty()) {
        throw new BadInputException(heading.keyAt, "nothing is recorded of this check");
      }
      return new BaselineEntry(
          part, verdict, type, measurement, assertions, problems, unlowered, program);
    }

    private RecordedProgram program(Field digest) {
      RecordedProgram program = programs.get(digest.value);
      if (program == null) {
        throw new BadInputException(digest.valueAt, "there is no 'packed: " + digest.value + "'");
      }
      return program;
    }

    private RecordedFigures measurement() {
      Field budget = required("budget");
      String limit = budget.value.replace(Baseline.BY_DEFAULT, "");
      // Format 1 does not tell a default from the same budget when stated.
      boolean isStated =
          format == 1
              ? !List.of("4", Baseline.EQUAL_BITS).contains(limit)
              : limit.equals(budget.value);
      RecordedOptions terms =
          new RecordedOptions(
              limit.equals(Baseline.EQUAL_BITS)
                  ? OptionalDouble.empty()
                  : OptionalDouble.of(size(budget, limit)),
              isStated,
              take("floor").map(floor -> size(floor, floor.value)).orElse(0.0),
              take("allow").map(list -> constants(list, Defect.values())).orElse(Set.of()),
              take("require").map(list -> constants(list, Property.values())).orElse(Set.of()),
              required("depth").value,
              take("seed").map(BaselineReader::whole).orElse(CheckOptions.DEFAULT_SEED));
      Coverage coverage = constant(required("coverage"), Coverage.values());
      long inputs = coverage == Coverage.PROVED ? 0 : count(required("inputs"));
      long leftOut = take("left out").map(BaselineReader::count).orElse(0L);
      OptionalDouble proved =
          take(RecordedFigures.PROVED_BOUND).stream()
              .mapToDouble(field -> size(field, field.value))
              .findFirst();
      Map<String, Mark> errors = new LinkedHashMap<>();
      Map<String, Mark> counts = new LinkedHashMap<>();
      for (String key : List.copyOf(rest.keySet())) {
        if (RecordedFigures.isError(key)) {
          errors.put(key, mark(required(key)));
        } else if (RecordedFigures.isCount(key)) {
          counts.put(key, mark(required(key)));
        }
      }
      return new RecordedFigures(terms, coverage, inputs, leftOut, proved, errors, counts);
    }

    private Optional<Field> take(String key) {
      return Optional.ofNullable(rest.remove(key));
    }

    private Field required(String key) {
      return take(key)
          .orElseThrow(() -> new BadInputException(heading.keyAt, "'" + key + "' is missing"));
    }
  }

  private static Mark mark(Field field) {
    int at = field.value.indexOf(" at ");
    Mark mark =
        at < 0
            ? new Mark(field.value, "")
            : new Mark(field.value.substring(0, at).strip(), field.value.substring(at + 4).strip());
    var unused = size(field, mark.figure());
    for (String pattern : mark.patterns()) {
      if (!isBitPattern(pattern)) {
        throw field.expected("a number and its input, such as '1.5 at 0x3f800000'");
      }
    }
    return mark;
  }

  private static boolean isBitPattern(String word) {
    try {
      var unused = Mark.bits(word);
      return true;
    } catch (NumberFormatException e) {
      return false;
    }
  }

  private static double size(Field field, String number) {
    try {
      BigDecimal size = new BigDecimal(number);
      if (size.signum() >= 0
          && Math.abs((long) size.scale()) <= MAX_SCALE
          && Double.isFinite(size.doubleValue())) {
        return size.doubleValue();
      }
    } catch (NumberFormatException e) {
      throw field.expected("a number");
    }
    throw field.expected("a finite number that is not negative");
  }

  private static long count(Field field) {
    long count = whole(field);
    if (count < 0) {
      throw field.expected("a count");
    }
    return count;
  }

  private static long whole(Field field) {
    try {
      return Long.parseLong(field.value);
    } catch (NumberFormatException e) {
      throw field.expected("a whole number");
    }
  }

  private static <E extends Enum<E>> Set<E> constants(Field field, E[] all) {
    Set<E> constants = new HashSet<>();
    for (String word : field.value.split(",", -1)) {
      constants.add(constant(new Field(field.key, word.strip(), field.keyAt, field.valueAt), all));
    }
    return constants;
  }

  private static <E extends Enum<E>> E constant(Field field, E[] all) {
    for (E constant : all) {
      if (constant.name().equalsIgnoreCase(field.value)) {
        return constant;
      }
    }
    throw field.expected("one of " + Baseline.words(Set.of(all)));
  }
}
