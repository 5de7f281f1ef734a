module {
  llvm.func @malloc(i64) -> !llvm.ptr
  llvm.func @main(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64, %arg3: i64, %arg4: i64) -> !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> {
    %0 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
    %1 = llvm.insertvalue %arg0, %0[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %2 = llvm.insertvalue %arg1, %1[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %3 = llvm.insertvalue %arg2, %2[2] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %4 = llvm.insertvalue %arg3, %3[3, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %5 = llvm.insertvalue %arg4, %4[4, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %6 = builtin.unrealized_conversion_cast %5 : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> to memref<?xf16>
    %7 = builtin.unrealized_conversion_cast %6 : memref<?xf16> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %8 = llvm.extractvalue %7[3, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %9 = builtin.unrealized_conversion_cast %8 : i64 to index
    %10 = llvm.mlir.constant(1 : index) : i64
    %11 = llvm.mlir.zero : !llvm.ptr
    %12 = llvm.getelementptr %11[%8] : (!llvm.ptr, i64) -> !llvm.ptr, f16
    %13 = llvm.ptrtoint %12 : !llvm.ptr to i64
    %14 = llvm.mlir.constant(64 : index) : i64
    %15 = llvm.add %13, %14 : i64
    %16 = llvm.call @malloc(%15) : (i64) -> !llvm.ptr
    %17 = llvm.ptrtoint %16 : !llvm.ptr to i64
    %18 = llvm.mlir.constant(1 : index) : i64
    %19 = llvm.sub %14, %18 : i64
    %20 = llvm.add %17, %19 : i64
    %21 = llvm.urem %20, %14 : i64
    %22 = llvm.sub %20, %21 : i64
    %23 = llvm.inttoptr %22 : i64 to !llvm.ptr
    %24 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
    %25 = llvm.insertvalue %16, %24[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %26 = llvm.insertvalue %23, %25[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %27 = llvm.mlir.constant(0 : index) : i64
    %28 = llvm.insertvalue %27, %26[2] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %29 = llvm.insertvalue %8, %28[3, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %30 = llvm.insertvalue %10, %29[4, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %31 = builtin.unrealized_conversion_cast %30 : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> to memref<?xf16>
    %32 = llvm.extractvalue %7[3, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %33 = builtin.unrealized_conversion_cast %32 : i64 to index
    cf.br ^bb1(%c0 : index)
  ^bb1(%34: index):  // 2 preds: ^bb0, ^bb2
    %35 = arith.cmpi slt, %34, %33 : index
    cf.cond_br %35, ^bb2, ^bb3
  ^bb2:  // pred: ^bb1
    %36 = builtin.unrealized_conversion_cast %34 : index to i64
    %37 = llvm.extractvalue %7[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %38 = llvm.getelementptr inbounds|nuw %37[%36] : (!llvm.ptr, i64) -> !llvm.ptr, f16
    %39 = llvm.load %38 : !llvm.ptr -> f16
    %40 = math.absf %39 : f16
    %41 = llvm.extractvalue %30[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %42 = llvm.getelementptr inbounds|nuw %41[%36] : (!llvm.ptr, i64) -> !llvm.ptr, f16
    llvm.store %40, %42 : f16, !llvm.ptr
    %43 = arith.addi %34, %c1 : index
    cf.br ^bb1(%43 : index)
  ^bb3:  // pred: ^bb1
    cf.br ^bb4(%c0 : index)
  ^bb4(%44: index):  // 2 preds: ^bb3, ^bb5
    %45 = arith.cmpi slt, %44, %9 : index
    cf.cond_br %45, ^bb5, ^bb6
  ^bb5:  // pred: ^bb4
    %46 = builtin.unrealized_conversion_cast %44 : index to i64
    %47 = llvm.extractvalue %30[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %48 = llvm.getelementptr inbounds|nuw %47[%46] : (!llvm.ptr, i64) -> !llvm.ptr, f16
    %49 = llvm.load %48 : !llvm.ptr -> f16
    %50 = math.sqrt %49 : f16
    %51 = llvm.extractvalue %30[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %52 = llvm.getelementptr inbounds|nuw %51[%46] : (!llvm.ptr, i64) -> !llvm.ptr, f16
    llvm.store %50, %52 : f16, !llvm.ptr
    %53 = arith.addi %44, %c1 : index
    cf.br ^bb4(%53 : index)
  ^bb6:  // pred: ^bb4
    cf.br ^bb7(%c0 : index)
  ^bb7(%54: index):  // 2 preds: ^bb6, ^bb8
    %55 = arith.cmpi slt, %54, %9 : index
    cf.cond_br %55, ^bb8, ^bb9
  ^bb8:  // pred: ^bb7
    %56 = builtin.unrealized_conversion_cast %54 : index to i64
    %57 = llvm.extractvalue %30[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %58 = llvm.getelementptr inbounds|nuw %57[%56] : (!llvm.ptr, i64) -> !llvm.ptr, f16
    %59 = llvm.load %58 : !llvm.ptr -> f16
    %60 = llvm.extractvalue %7[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %61 = llvm.getelementptr inbounds|nuw %60[%56] : (!llvm.ptr, i64) -> !llvm.ptr, f16
    %62 = llvm.load %61 : !llvm.ptr -> f16
    %63 = arith.mulf %59, %62 : f16
    %64 = llvm.extractvalue %30[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %65 = llvm.getelementptr inbounds|nuw %64[%56] : (!llvm.ptr, i64) -> !llvm.ptr, f16
    llvm.store %63, %65 : f16, !llvm.ptr
    %66 = arith.addi %54, %c1 : index
    cf.br ^bb7(%66 : index)
  ^bb9:  // pred: ^bb7
    llvm.return %30 : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  }
}

