// LangRef: freeze gives some value for poison, and poison is no such value.
// CHECK verdict=fail
llvm.func @source(%x: i8, %n: i8) -> i8 {
  %s = llvm.shl %x, %n : i8
  %r = llvm.freeze %s : i8
  llvm.return %r : i8
}
llvm.func @lowered(%x: i8, %n: i8) -> i8 {
  %s = llvm.shl %x, %n : i8
  llvm.return %s : i8
}
// -----
// CHECK verdict=pass
llvm.func @source(%x: i8, %n: i8) -> i8 {
  %s = llvm.shl %x, %n : i8
  %r = llvm.freeze %s : i8
  llvm.return %r : i8
}
llvm.func @lowered(%x: i8, %n: i8) -> i8 {
  %seven = llvm.mlir.constant(7 : i8) : i8
  %m = llvm.and %n, %seven : i8
  %s = llvm.shl %x, %m : i8
  llvm.return %s : i8
}
