package org.ulpgate.conformance.tool.shard;

import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Shard;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.tool.report.JsonReport;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.text.Source;

/**
 * What one shard of a run found. As text it is the usual JSON report of what the shard alone can
 * say, with one more field, {@code shard}, that holds all of this record.
 *
 * @param name what messages call it
 * @param entries one for each check or file of the whole run, in order
 */
public record ShardFile(String name, Run run, Shard shard, List<Entry> entries) {
  /** Of what {@link ResultCodec} writes. Each earlier one must stay readable. */
  static final int VERSION = 2;

  public ShardFile(Run run, Shard shard, List<Entry> entries) {
    this("shard " + shard, run, shard, entries);
  }

  /** The shard's own results. Its share of a divided check counts as a search. */
  public List<Entry.Whole> own() {
    List<Entry.Whole> own = new ArrayList<>();
    for (Entry entry : entries) {
      if (entry instanceof Entry.Divided divided) {
        divided.alone(shard).ifPresent(result -> own.add(new Entry.Whole(result, Entry.Mark.NONE)));
      } else if (entry instanceof Entry.Whole whole) {
        own.add(whole);
      }
    }
    return own;
  }

  /** The titles of the last checks, if a failure kept the shard from them. */
  List<String> skipped() {
    return entries.stream()
        .filter(Entry.Skipped.class::isInstance)
        .map(entry -> ((Entry.Skipped) entry).title())
        .toList();
  }

  /** A line for each thing that was asked for and not checked. */
  public List<String> notes() {
    return Entry.Skipped.noted(run.notes(), skipped());
  }

  /** Those of {@link #own} that are reported. */
  public List<Result> results() {
    return own().stream()
        .filter(whole -> whole.mark() != Entry.Mark.EXCLUDED)
        .map(Entry.Whole::result)
        .toList();
  }

  /** That of this share; undecided if it had nothing to check. */
  public Verdict verdict() {
    return Entry.Whole.verdictOf(own());
  }

  /** A line that says what is left to do. */
  public String reminder() {
    return "shard "
        + shard
        + " is only a share of the work; 'ulpgate merge' gives the verdict from the --json files of all shards";
  }

  public String json() {

    String data = Base64.getEncoder().encodeToString(ResultCodec.pack(this));
    return JsonReport.of(
        results(),
        notes(),
        json -> {
          json.name("shard").beginObject().name("version").value(VERSION);
          json.name("index").value(shard.index()).name("count").value(shard.count());
          json.name("command").value(run.command()).name("build").value(run.build());
          json.name("data").value(data).endObject();
        });
  }

  /** Reads a file, or standard input for {@code -}. */
  public static ShardFile read(String file) {
    Source source = Source.read(file, Limits.DEFAULT);
    return parse(source.name(), source.text());
  }

  /**
   * Reads what {@link #json} gave, in this release or an earlier one.
   *
   * @throws BadInputException if the text is anything else
   */
  public static ShardFile parse(String name, String text) {
    Location at = Location.of(name);
    JsonObject field = shardField(text, at);
    try {
      int version = primitive(field, "version").getAsInt();
      if (version > VERSION) {
        throw new BadInputException(
            at, "this shard file has version " + version + "; merge it with a later ulpgate");
      }
      byte[] data = Base64.getDecoder().decode(primitive(field, "data").getAsString());
      ShardFile file =
          version == 1 ? Decoder.read(name, data) : ResultCodec.unpack(data, ShardFile.class);
      if (file.shard.index() != primitive(field, "index").getAsInt()
          || file.shard.count() != primitive(field, "count").getAsInt()
          || !file.run.command().equals(primitive(field, "command").getAsString())
          || !file.run.build().equals(primitive(field, "build").getAsString())) {
        throw new IOException("its heading is not that of its data");
      }
      return new ShardFile(name, file.run, file.shard, file.entries);
    } catch (IOException | IllegalArgumentException e) {
      throw new BadInputException(at, "the shard file is damaged: " + e.getMessage());
    }
  }

  private static JsonObject shardField(String text, Location at) {
    try {
      if (JsonParser.parseString(text) instanceof JsonObject report
          && report.get("shard") instanceof JsonObject field) {
        return field;
      }
    } catch (JsonParseException e) {
      throw new BadInputException(at, "this is not JSON, or it is cut short");
    }
    throw new BadInputException(
        at, "this is no shard file; --shard I/N with --json FILE writes one");
  }

  private static JsonPrimitive primitive(JsonObject field, String key) throws IOException {
    if (field.get(key) instanceof JsonPrimitive value) {
      return value;
    }
    throw new IOException("it has no " + key);
  }
}
