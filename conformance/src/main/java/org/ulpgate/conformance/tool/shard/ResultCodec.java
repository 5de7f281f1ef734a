package org.ulpgate.conformance.tool.shard;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonDeserializationContext;
import com.google.gson.JsonDeserializer;
import com.google.gson.JsonElement;
import com.google.gson.JsonSerializationContext;
import com.google.gson.JsonSerializer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.kernel.ScalarType;

/**
 * Records as bytes and back, with nothing lost: gzipped JSON, whose fields are those of the
 * records. Shard files hold these bytes, so a change to a record needs a new {@link
 * ShardFile#VERSION}.
 */
public final class ResultCodec {
  private static final Map<String, Class<? extends Entry>> ENTRIES =
      Map.of(
          "Whole",
          Entry.Whole.class,
          "Divided",
          Entry.Divided.class,
          "Elsewhere",
          Entry.Elsewhere.class,
          "Skipped",
          Entry.Skipped.class);

  /** Half a pair, which UTF-8 cannot hold but JSON can. */
  private static final Pattern SURROGATE = Pattern.compile("\\p{Cs}");

  private static final Gson GSON = gson();

  private ResultCodec() {}

  public static byte[] encode(List<Result> results) {
    return pack(results);
  }

  /**
   * The results that were encoded.
   *
   * @throws IOException if the bytes are damaged
   */
  public static List<Result> decode(byte[] bytes) throws IOException {
    return List.of(unpack(bytes, Result[].class));
  }

  static byte[] pack(Object value) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream gzip = new GZIPOutputStream(packed)) {
      gzip.write(
          SURROGATE
              .matcher(GSON.toJson(value))
              .replaceAll(half -> "\\\\u" + Integer.toHexString(half.group().charAt(0)))
              .getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return packed.toByteArray();
  }

  static <T> T unpack(byte[] packed, Class<T> type) throws IOException {
    try (InputStream gzip = new GZIPInputStream(new ByteArrayInputStream(packed))) {
      return GSON.fromJson(new String(gzip.readAllBytes(), StandardCharsets.UTF_8), type);
    } catch (EOFException | RuntimeException e) {
      throw new IOException("the data is cut short or malformed", e);
    }
  }

  /** What is optional is a list of one item or none. */
  private static Gson gson() {
    GsonBuilder gson = new GsonBuilder().serializeSpecialFloatingPointValues();
    ResultCodec.<Optional<?>>adapt(
        gson,
        Optional.class,
        value -> value.stream().toArray(),
        (json, type, in) ->
            json.getAsJsonArray().asList().stream()
                .findFirst()
                .map(
                    item ->
                        in.<Object>deserialize(
                            item, ((ParameterizedType) type).getActualTypeArguments()[0])));
    ResultCodec.<OptionalDouble>adapt(
        gson,
        OptionalDouble.class,
        value -> value.stream().toArray(),
        (json, type, in) ->
            DoubleStream.of(in.<double[]>deserialize(json, double[].class)).findFirst());
    ResultCodec.<OptionalLong>adapt(
        gson,
        OptionalLong.class,
        value -> value.stream().toArray(),
        (json, type, in) -> LongStream.of(in.<long[]>deserialize(json, long[].class)).findFirst());
    // Gson refuses a number as long as the count of a tensor's inputs.
    ResultCodec.<BigInteger>adapt(
        gson,
        BigInteger.class,
        value -> value.toString(16),
        (json, type, in) -> new BigInteger(json.getAsString(), 16));
    adapt(
        gson,
        ScalarType.class,
        ScalarType::toString,
        (json, type, in) -> ElementType.named(json.getAsString()).orElseThrow().scalar());
    ResultCodec.<Entry>adapt(
        gson,
        Entry.class,
        entry -> new Object[] {entry.getClass().getSimpleName(), entry},
        (json, type, in) ->
            in.deserialize(
                json.getAsJsonArray().get(1),
                ENTRIES.get(json.getAsJsonArray().get(0).getAsString())));
    return gson.create();
  }

  private static <T> void adapt(
      GsonBuilder gson, Class<?> type, Function<T, Object> stored, JsonDeserializer<T> reader) {
    final class Adapter implements JsonSerializer<T>, JsonDeserializer<T> {
      @Override
      public JsonElement serialize(T value, Type declared, JsonSerializationContext out) {
        return out.serialize(stored.apply(value));
      }

      @Override
      public T deserialize(JsonElement json, Type declared, JsonDeserializationContext in) {
        return reader.deserialize(json, declared, in);
      }
    }
    gson.registerTypeAdapter(type, new Adapter());
  }
}
