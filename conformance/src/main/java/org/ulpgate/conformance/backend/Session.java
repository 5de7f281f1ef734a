package org.ulpgate.conformance.backend;

import static org.ulpgate.interpreter.kernel.Program.TILE;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.backend.Connection.Fault;
import org.ulpgate.conformance.spec.CompiledCode;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Engine;
import org.ulpgate.interpreter.kernel.Kernel;

/** A back end while it runs: its processes, and the memory that they share with the threads. */
public final class Session implements CompiledCode, AutoCloseable {
  private static final int MAX_BATCH = 1 << 18;
  private static final long MAX_MEMORY_BYTES = 128L << 20;
  private static final Path SHARED_MEMORY = Path.of("/dev/shm");
  private static final Duration LEAST_TIME_TO_START = Duration.ofSeconds(30);

  private final Backend backend;
  private final Signature signature;
  private final int threads;
  private final int capacity;
  private final Path file;
  private final ByteBuffer memory;
  private final List<Connection> connections = new CopyOnWriteArrayList<>();
  private final Thread atExit = new Thread(this::release, "ulpgate-back-end-exit");
  private final ThreadLocal<Line> lines = ThreadLocal.withInitial(this::newLine);
  private int lineCount;
  private volatile boolean isReleased;
  private @Nullable BackendException diagnosis;

  /** Starts a back end for the calling thread and so many others. */
  public Session(Backend backend, Signature signature, int threads) {
    this.backend = backend;
    this.signature = signature;
    this.threads = threads;
    long bytesPerLane = (threads + 1L) * signature.bytesPerInput();
    long fitting = Long.highestOneBit(MAX_MEMORY_BYTES / (2 * bytesPerLane));
    this.capacity = (int) Math.max(TILE, Math.min(MAX_BATCH, fitting));
    long size = bytesPerLane * 2 * (capacity + TILE);
    try {
      this.file =
          SHARED_MEMORY.toFile().getUsableSpace() > 2 * size && Files.isWritable(SHARED_MEMORY)
              ? Files.createTempFile(SHARED_MEMORY, "ulpgate", "")
              : Files.createTempFile("ulpgate", "");
      try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "rw")) {
        this.memory = open.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, size);
      }
    } catch (IOException e) {
      throw new BackendException("no memory can be shared with the back end: " + e.getMessage());
    }
    try {
      Runtime.getRuntime().addShutdownHook(atExit);
      start(backend.process());
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /** The native code that a library's process has loaded, if the system tells; not the JVM's. */
  List<Path> loadedFiles() {
    Path maps = Path.of("/proc", Long.toString(connections.get(0).pid()), "maps");
    try (Stream<String> rows = Files.lines(maps)) {
      return rows.filter(row -> row.matches("\\S+ ..x. .* /.*") && !row.endsWith("(deleted)"))
          .map(row -> Path.of(row.substring(row.indexOf(" /") + 1)))
          .filter(path -> !path.startsWith(System.getProperty("java.home")))
          .distinct()
          .sorted()
          .toList();
    } catch (IOException e) {
      return List.of();
    }
  }

  @Override
  public long[] run(long[] input) {
    List<Column> inputs = Column.tiles(signature.argumentParts());
    List<Column> results = Column.tiles(signature.resultParts());
    Column.scatter(input, inputs, 0);
    bind(Engine.PLAIN, inputs, results, null).run(1);
    long[] bits = new long[results.size()];
    Column.gather(results, 0, bits);
    return bits;
  }

  @Override
  public Runner bind(
      Engine engine, List<Column> inputs, List<Column> results, @Nullable Kernel isLeftOut) {
    return new SessionRunner(this, engine, inputs, results, isLeftOut);
  }

  /** As {@code --at} takes it. */
  String spell(long[] input) {
    return IntStream.range(0, input.length)
        .mapToObj(
            i ->
                "0x"
                    + HexFormat.of()
                        .toHexDigits(input[i], (signature.argumentParts().get(i).width() + 3) / 4))
        .collect(Collectors.joining(","));
  }

  Signature signature() {
    return signature;
  }

  /** The calling thread's. */
  Line line() {
    return lines.get();
  }

  private synchronized Line newLine() {
    if (diagnosis != null) {
      throw diagnosis;
    }
    int place = connections.get(0).allowsCopies() ? lineCount++ % threads : 0;
    Connection connection =
        place < connections.size() ? connections.get(place) : start(backend.process());
    return new Line(
        connection,
        List.of(batch(capacity, Batch.MARK), batch(capacity, Batch.MARK)),
        batch(TILE, Batch.MARK),
        batch(TILE, (byte) ~Batch.MARK));
  }

  private Batch batch(int lanes, byte mark) {
    return new Batch(memory, signature, lanes, mark);
  }

  private Connection start(ProcessBuilder command) {
    Connection connection = new Connection(command);
    connections.add(connection);
    String greeting = "ulpgate 1 " + signature.words() + " " + file;
    // A library's timeout is for its function, not for the JVM that loads it.
    boolean isShort = backend.isLibrary() && backend.timeout().compareTo(LEAST_TIME_TO_START) < 0;
    if (isReleased
        || !connection.await(
            connection.send(greeting, null), isShort ? LEAST_TIME_TO_START : backend.timeout())) {
      connection.close();
      requireRunning();
      throw exception(Objects.requireNonNull(connection.fault()).what());
    }
    return connection;
  }

  private void requireRunning() {
    if (isReleased) {
      throw new CancellationException("the check was interrupted");
    }
  }

  BackendException exception(String what, long... input) {
    return new BackendException(
        (backend.isLibrary() ? backend.name() : "the back end") + " " + what, input);
  }

  /** One thread's way to the back end. */
  final class Line {
    /** While one is graded, the back end works on the other. */
    final List<Batch> buffers;

    final Batch tile;

    /** Has another mark, for a result that happens to look unwritten. */
    final Batch secondOpinion;

    private final Connection connection;

    private Line(Connection connection, List<Batch> buffers, Batch tile, Batch secondOpinion) {
      this.connection = connection;
      this.buffers = buffers;
      this.tile = tile;
      this.secondOpinion = secondOpinion;
    }

    int capacity() {
      return capacity;
    }

    Connection.Request send(Batch batch) {
      return connection.send(batch);
    }

    void await(Connection.Request request) {
      if (!connection.await(request, backend.timeout())) {
        throw diagnose(Objects.requireNonNull(connection.fault()), buffers.get(0));
      }
    }
  }

  /** The first fault ends the session, and speaks for all threads. */
  private synchronized BackendException diagnose(Fault fault, Batch idle) {
    requireRunning();
    if (diagnosis == null) {
      Batch failed = fault.batch();
      connections.stream().filter(each -> each.fault() != null).forEach(Connection::close);
      diagnosis = failed == null ? exception(fault.what()) : new Tracing(idle).of(fault, failed);
    }
    return diagnosis;
  }

  /** Looks for one input of a batch that makes a new process fail too. */
  private final class Tracing {
    private final List<Column> scratch = Column.tiles(signature.argumentParts());
    private final Batch batch;
    private @Nullable Connection connection;

    Tracing(Batch batch) {
      this.batch = batch;
    }

    BackendException of(Fault fault, Batch failed) {
      List<long[]> inputs = failed.inputs(scratch);
      // Code that goes through an array in order stops at the first result that it did not write.
      long[] suspect = inputs.get(Math.min(failed.progress(), inputs.size() - 1));
      Fault again = attempt(List.of(suspect), backend.timeout());
      if (again == null) {
        suspect = bisect(inputs);
        again = attempt(List.of(suspect), backend.timeout());
      }
      return again == null
          ? exception(fault.what() + " amid a batch, and no one input makes it do so again")
          : exception(again.what() + " at input " + spell(suspect), suspect);
    }

    /** A false alarm from the short timeout only leads to an input that is then cleared. */
    private long[] bisect(List<long[]> inputs) {
      List<long[]> left = new ArrayList<>(inputs);
      while (left.size() > 1) {
        List<long[]> lower = left.subList(0, left.size() / 2);
        boolean fails = attempt(lower, backend.timeout().dividedBy(5)) != null;
        left = fails ? lower : left.subList(lower.size(), left.size());
      }
      return left.get(0);
    }

    private @Nullable Fault attempt(List<long[]> inputs, Duration timeout) {
      if (connection == null || connection.fault() != null) {
        connection = start(backend.process().redirectError(ProcessBuilder.Redirect.DISCARD));
      }
      batch.fill(inputs, scratch);
      if (connection.await(connection.send(batch), timeout)) {
        return null;
      }
      connection.close();
      requireRunning();
      return connection.fault();
    }
  }

  private void release() {
    isReleased = true;
    connections.forEach(Connection::close);
    var unused = file.toFile().delete();
  }

  @Override
  public void close() {
    release();
    lines.remove();
    try {
      Runtime.getRuntime().removeShutdownHook(atExit);
    } catch (IllegalStateException expected) {
      // The JVM is on its way out.
    }
  }
}
