package org.ulpgate.conformance.backend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.ulpgate.conformance.Command.maxUlp;
import static org.ulpgate.conformance.Command.ulpgate;

import com.sun.jna.Memory;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ulpgate.conformance.Command;
import org.ulpgate.conformance.api.Check;
import org.ulpgate.conformance.api.Ulpgate;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.interpreter.ir.ElementType;

/** Needs no compiler: its back ends are the shell and libm. */
@EnabledOnOs(OS.LINUX)
class ProtocolTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          true | exited with status 0
          echo hello | answered 'hello' where
          read a; echo error no such type | failed: no such type
          read a; echo ready; read a; echo done 1000; read a | answered 'done 1000' where 'done 1024' was expected
          read a; echo ready; read a; printf 'done 10' | exited with status 0
          read a; echo ready; while read a n b; do echo done $n; done | wrote no result at input
          read a; echo ready; read a; exit 7 | exited with status 7 at input
          """)
  void aBadAnswerIsAnError(String backend, String message) {
    Command command =
        ulpgate("check", "math.exp", "--type=f16", "--threads=1", "--backend", backend);
    assertThat(command.status()).isEqualTo(2);
    assertThat(command.err()).contains(message);
  }

  @Test
  void aLateAnswerIsAnError() {
    Command command =
        ulpgate("check", "math.exp", "--type=f16", "--timeout=0.2", "--backend=sleep 1000");
    assertThat(command.status()).isEqualTo(2);
    assertThat(command.err()).contains("gave no answer within 0.2 s");
  }

  @ParameterizedTest
  @CsvSource({"libm.so.6:nothing, undefined symbol", "./absent.so:erff, No such file"})
  void theLoaderSaysWhatIsMissing(String function, String message) {
    Command command = ulpgate("check", "math.erf", function, "--type=f32");
    assertThat(command.status()).isEqualTo(2);
    assertThat(command.err()).contains(message);
  }

  /** IEEE 754 fixes the results of sqrt; that of MPFR is 1.41421356237309504880. */
  @Test
  void aLibraryIsGradedAsALoweringIs() {
    assertThat(maxUlp(Command.check("x^0.5", "libm.so.6:sqrtf", "--type=f32", "--at=2")))
        .isCloseTo((1.4142135623730951 - 0x1.6a09e6p0) * 0x1p23, within(1e-6));
    CheckOptions few = CheckOptions.DEFAULT.withSamples(2000);
    Check right = Check.against("math.sqrt", "f64", Backend.library("libm.so.6:sqrt"));
    Check wrong = Check.against("math.sqrt", "f64", Backend.library("libm.so.6:cbrt"));
    assertThat(new Ulpgate().withThreads(1).check(right.with(few)).passed()).isTrue();
    assertThat(new Ulpgate().withThreads(1).check(wrong.with(few)).passed()).isFalse();
  }

  @Test
  void theLoopForOtherProcessorsPassesArgumentsInOrder() {
    List<ElementType> two = List.of(ElementType.F32, ElementType.F32);
    ScalarLoop loop =
        new ScalarLoop(
            NativeLibrary.getInstance("m").getFunction("fdimf"),
            new Signature(two, two.subList(0, 1)),
            false);
    try (Memory memory = new Memory(24)) {
      memory.write(0, new float[] {5, 9, 2, 1}, 0, 4);
      loop.run(new Pointer[] {memory, memory.share(8), memory.share(16)}, 2);
      assertThat(memory.getFloatArray(16, 2)).containsExactly(3, 8);
    }
  }
}
