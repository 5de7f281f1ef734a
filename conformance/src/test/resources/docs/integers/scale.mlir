func.func @main(%value: i32, %multiplier: i32, %shift: i8) -> i32 {
  %scaled = tosa.apply_scale %value, %multiplier, %shift {rounding_mode = SINGLE_ROUND} : (i32, i32, i8) -> i32
  return %scaled : i32
}
